package io.heapmap.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import io.heapmap.launcher.ChildProcess;
import io.heapmap.launcher.Loopback;
import io.heapmap.launcher.Project;
import io.heapmap.launcher.SampleData;
import io.heapmap.launcher.TrinoServer;
import io.heapmap.launcher.dashboard.Dashboard;
import io.heapmap.launcher.sql.Session;
import io.heapmap.launcher.sql.TrinoSession;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.locationtech.jts.geom.Envelope;

/** The manual's steps: install Superset, let {@code ./heapmap dashboard} import into an empty one, and use it. */
@EnabledIfSystemProperty(named = "heapmap.dashboard", matches = "true")
class SupersetIT {
    private static final Path ENVIRONMENT = Project.state().resolve("superset");
    private static final Path PICTURES = Project.examples().resolve("target");
    private static final String FILES = ".map .file";
    private static final String RECORDS = ".totals .records";
    private static final String CELLS = "#TABS-tables .ant-tabs-tabpane-active tbody td";

    @TempDir
    private Path directory;

    @FunctionalInterface
    private interface Visit {
        void to(DashboardPage page) throws Exception;
    }

    @BeforeAll
    static void install() throws IOException, InterruptedException {
        if (!Files.exists(ENVIRONMENT.resolve("bin/superset"))) {
            String packages =
                    Project.examples().resolve("dashboard/environment.yml").toString();
            Process micromamba = new ProcessBuilder(
                            "micromamba", "create", "-y", "-q", "-p", ENVIRONMENT.toString(), "-f", packages)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            assertThat(micromamba.waitFor()).isZero();
        }
    }

    @Test
    void theSampleHasADensityZonesAndRegionsThatPrune() throws Exception {
        visit(page -> {
            assertThat(page.texts(".totals .health")).containsExactly("The index describes every file.");
            page.element(CELLS);
            page.savePicture(PICTURES.resolve("dashboard.png"));
            assertOnScreen(page);

            page.showTab("Zones");
            page.element(".zone");
            assertThat(page.titles(".zone")).anyMatch(title -> title.matches("Belgium: [\\d,]+ records"));
            page.savePicture(PICTURES.resolve("dashboard-zones.png"));
            page.showTab("Map");
            page.element(FILES);
            page.savePicture(PICTURES.resolve("dashboard-map.png"));

            page.filter("Region", "Belgium");
            Await.patiently(
                    "the totals narrow",
                    () -> page.texts(".totals .share").stream().anyMatch(share -> share.matches("1?\\d\\.\\d%")));
            Await.patiently("the records narrow", () -> page.texts(CELLS).contains("Brussels"));
            page.element(".map .no-region");
            page.savePicture(PICTURES.resolve("dashboard-region.png"));

            page.showTab("Key lookup");
            page.awaitTexts(CELLS, List.of("Choose or type a key in the Key filter.", ""));
            page.filter("Key", "<nobody>");
            page.awaitTexts(CELLS, List.of("<nobody>", "no such key"));
            page.filter("Key", "user-09042");
            Await.patiently(
                    "the key is found",
                    () -> page.texts(CELLS).containsAll(List.of("no such key", Long.toString(Park.points(9042)))));

            assertThat(page.sqlLab("SELECT count(*) FROM parks")).containsExactly(Integer.toString(Park.ALL.size()));
        });
    }

    /** The manual's steps for a Trino and a Superset of one's own. */
    @Test
    void anEmptySupersetImportsTheExportOfACityAndKeepsItsText() throws Exception {
        TrinoServer trino = SharedCluster.get().server();
        Path export = directory.resolve("export");
        try (Session session = new TrinoSession(trino.connect())) {
            Workspace workspace = Workspace.reset(session, SharedCluster.get().data());
            Path places = City.writePlaces(workspace.data().directory().resolve("city.csv"));
            Path zones = City.convert(
                    City.writeZones(directory.resolve("zones.csv")),
                    places.resolveSibling("zones.shp.zip"),
                    "EPSG:2154");
            try (Command command = Command.start(
                    directory,
                    "",
                    "dashboard",
                    "--data",
                    places.toString(),
                    "--zones",
                    zones.toString(),
                    "--export",
                    export.toString())) {
                assertThat(command.status()).as(command.err()).isZero();
            }
            workspace.run(Files.readString(export.resolve("dashboard.sql")));
        }
        Path zip = zip(export, trino.uri().getAuthority());

        URI address = Loopback.http(Loopback.freePort(0));
        ProcessBuilder python = new ProcessBuilder(
                ENVIRONMENT.resolve("bin/python").toString(),
                "-I",
                "-B",
                Dashboard.FILES.resolve("serve.py").toString(),
                Integer.toString(address.getPort()));
        python.environment()
                .putAll(Map.of(
                        "SUPERSET_HOME",
                        directory.toString(),
                        "SUPERSET_SECRET_KEY",
                        UUID.randomUUID().toString(),
                        "ADMIN_PASSWORD",
                        "test",
                        "no_proxy",
                        Loopback.HOST));
        try (ChildProcess superset = ChildProcess.start("Superset", python, directory.resolve("superset.log"))) {
            superset.process().getOutputStream().close();
            superset.await(() -> Loopback.answers(address.resolve("/health")));
            browse(address + "/superset/dashboard/heapmap/", "test", page -> {
                page.importDashboard(zip);
                page.open();
                exploreCity(page);
            });
        }
    }

    private static void exploreCity(DashboardPage page) throws Exception {
        assertThat(page.securityPolicy()).contains("script-src").doesNotContain("eval");
        Await.patiently("the names are as written", () -> page.texts(CELLS).containsAll(City.NAMES));
        assertThat(page.texts("#TABS-tables th"))
                .containsAll(City.HEADERS.stream()
                        .map(header -> header.toLowerCase(Locale.ROOT))
                        .toList());
        assertThat(page.texts(CELLS)).contains("2031-01-05");
        assertThat(page.titles(".cell")).hasSizeGreaterThan(1000);
        page.savePicture(PICTURES.resolve("dashboard-city.png"));

        page.follow(page.element(".cell.densest"));
        page.element(".zoom-out");
        List<Double> extent = Stream.of(page.texts(".extent").getFirst().split(" "))
                .map(Double::valueOf)
                .toList();
        Envelope zoomed = new Envelope(extent.get(0), extent.get(2), extent.get(1), extent.get(3));
        assertThat(zoomed.contains(City.MARKET)).isTrue();
        assertThat(zoomed.getWidth()).isLessThan(0.04);
        page.element(CELLS);
        page.savePicture(PICTURES.resolve("dashboard-zoomed.png"));
        page.follow(page.element(".zoom-out"));
        page.follow(page.element(".no-region"));
        page.awaitTexts(RECORDS, List.of("25,000"));

        page.showTab("Zones");
        page.element(".zone");
        assertThat(page.titles(".zone"))
                .containsExactlyInAnyOrderElementsOf(City.ZONES.entrySet().stream()
                        .map(zone -> "%s: %,d records".formatted(zone.getKey(), City.count(zone.getValue())))
                        .toList());
        page.showTab("By zone");
        Await.patiently("the zones are listed", () -> page.texts(CELLS).containsAll(City.ZONES.keySet()));
        page.savePicture(PICTURES.resolve("dashboard-city-zones.png"));

        page.filter("Region", "2.3, 48.85, 2.35, 48.87");
        page.awaitTexts(RECORDS, List.of("%,d".formatted(City.count(new Envelope(2.3, 2.35, 48.85, 48.87)))));
        page.filter("Region", "France");
        page.awaitTexts(RECORDS, List.of("24,999"));
        page.filter("Region", "it's <b>100%");
        assertThat(page.element(".totals .warning").getText()).startsWith("“it's <b>100%” is no region");

        assertThat(page.sqlLab("SELECT DISTINCT name FROM my_data WHERE name = '{{ 7*7 }} Bar' OR name LIKE '<%'"))
                .containsExactlyInAnyOrderElementsOf(City.NAMES.subList(0, 4));
    }

    private Path zip(Path export, String trino) throws IOException {
        Path zip = directory.resolve("dashboard.zip");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip));
                Stream<Path> files = Files.walk(export.resolve("heapmap"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                out.putNextEntry(new ZipEntry(export.relativize(file).toString()));
                out.write(
                        Files.readString(file).replace("localhost:8080", trino).getBytes(UTF_8));
            }
        }
        return zip;
    }

    private static void assertOnScreen(DashboardPage page) {
        Map.of(".map .ways", "#TABS-maps", ".totals .health", ".dashboard-component-chart-holder:has(.totals)")
                .forEach((part, chart) -> assertThat(page.bottom(part)).as(part).isLessThan(page.bottom(chart)));
        assertThat(page.bottom("#TABS-tables")).isLessThan(DashboardPage.HEIGHT);
    }

    @Test
    void aUsersDirectoryIsShownAsItIsNow() throws Exception {
        Path parks = SampleData.writeTo(directory.resolve("own")).directory().resolve("parks");
        visit(
                page -> {
                    assertThat(page.texts(RECORDS)).containsExactly("600");
                    page.showTab("Map");
                    page.element(FILES);
                    assertThat(page.titles(FILES))
                            .hasSize(12)
                            .contains("part-00007: %d records, %,d bytes, indexed"
                                    .formatted(count("part-00007"), Files.size(parks.resolve("part-00007"))));

                    // A click takes the place of the File filter's choice, and keeps the region.
                    List<Park> inside = Park.meeting(new Envelope(2, 6.5, 44, 47));
                    String file = inside.getFirst().file();
                    long inFile = inside.stream()
                            .filter(park -> park.file().equals(file))
                            .count();
                    page.filter("Region", "2 44 6.5 47");
                    page.awaitTexts(RECORDS, List.of(Integer.toString(inside.size())));
                    page.element(".ant-tabs-tabpane-active .no-region");
                    page.follow(FILES, file);
                    page.awaitTexts(RECORDS, List.of(Long.toString(inFile)));
                    page.element(FILES);
                    page.element(CELLS);
                    assertThat(page.texts(CELLS))
                            .filteredOn(cell -> cell.startsWith("part-"))
                            .hasSize((int) inFile)
                            .containsOnly(file);
                    assertThat(page.texts(".ant-select-selection-item")).containsExactly("2 44 6.5 47", file);

                    String twin = "it's \"<b>a\", 5%% &amp; {} twin!";
                    Files.writeString(parks.resolve("part-00003"), "9001\tPOINT (18 59)\t[]\n", APPEND);
                    Files.writeString(parks.resolve("point"), "9002\tPOINT (-21.9 64.1)\t[]\n");
                    Files.copy(parks.resolve("part-00007"), parks.resolve(twin));
                    Files.delete(parks.resolve("part-00000"));
                    page.open();
                    page.showTab("Map");
                    page.element(FILES);
                    page.savePicture(PICTURES.resolve("dashboard-stale.png"));
                    assertThat(page.texts(RECORDS))
                            .containsExactly(
                                    Long.toString(Park.ALL.size() + 2 + count("part-00007") - count("part-00000")));
                    assertThat(page.texts(".totals .warning"))
                            .containsExactly("Deleted, and left out: 1.", "Changed or new since indexing: 3.");
                    assertOnScreen(page);
                    assertThat(page.titles(FILES))
                            .hasSize(13)
                            .noneMatch(title -> title.startsWith("part-00000"))
                            .anyMatch(title -> title.startsWith(twin + ": " + count("part-00007") + " records"));

                    // Its label lies on the rectangle of the file that it copies.
                    page.follow(".map .name", twin);
                    page.awaitTexts(RECORDS, List.of(Long.toString(count("part-00007"))));
                    page.element(CELLS);
                    assertThat(page.texts(CELLS)).contains(twin).doesNotContain("part-00007");

                    page.open();
                    page.showTab("Files");
                    Await.patiently(
                            "the files are listed", () -> page.texts(CELLS).containsAll(List.of("missing", twin)));
                    page.savePicture(PICTURES.resolve("dashboard-files.png"));
                    page.follow(page.element(CELLS + " a"));
                    assertThat(page.texts(".totals .files")).containsExactly("1 of 13");
                },
                "--data",
                parks.toString());
    }

    private static long count(String file) {
        return Park.ALL.stream().filter(park -> park.file().equals(file)).count();
    }

    private void visit(Visit visit, String... options) throws Exception {
        String[] arguments = ObjectArrays.concat(new String[] {"dashboard", "--port", "0"}, options, String.class);
        try (Command dashboard = Command.start(directory, "", arguments)) {
            Await.patiently("the dashboard is imported", () -> {
                assertThat(dashboard.process().isAlive()).as(dashboard.err()).isTrue();
                return dashboard.out().lines().count() == 3;
            });
            List<String> printed = dashboard.out().lines().toList();
            browse(printed.getFirst(), printed.getLast().replace("password: ", ""), page -> {
                page.open();
                visit.to(page);
            });
        }
    }

    private static void browse(String address, String password, Visit visit) throws Exception {
        try (DashboardPage page = new DashboardPage(address, password)) {
            try {
                visit.to(page);
            } catch (Exception | AssertionError e) {
                page.savePicture(PICTURES.resolve("dashboard-failed.png"));
                throw e;
            }
        }
    }
}
