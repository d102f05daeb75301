package io.heapmap.launcher.command;

import io.heapmap.launcher.ChildProcess;
import io.heapmap.launcher.LauncherException;
import io.heapmap.launcher.Loopback;
import io.heapmap.launcher.Project;
import io.heapmap.launcher.SampleData;
import io.heapmap.launcher.ScratchDirectory;
import io.heapmap.launcher.TrinoServer;
import io.heapmap.launcher.dashboard.Dashboard;
import io.heapmap.launcher.dashboard.OwnTable;
import io.heapmap.launcher.dashboard.Zones;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "dashboard",
        description = "Runs Trino and Superset with the dashboard over your data or the sample, until Ctrl-C.")
final class DashboardCommand implements Callable<Integer> {

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "Superset's port, or 0 for any (default: ${DEFAULT-VALUE}).")
    private int port = 8088;

    @Option(
            names = "--superset",
            paramLabel = "DIR",
            description = "The environment that has Superset (default: .heapmap/superset in the project).")
    private Path environment = Project.state().resolve("superset");

    @Option(names = "--data", paramLabel = "DIR", description = "A file or a directory, in any spatial format.")
    private Optional<Path> ownData = Optional.empty();

    @Option(names = "--property", paramLabel = "NAME=VALUE", description = "A table property for that data.")
    private Map<String, String> properties = new HashMap<>();

    @Option(names = "--zones", paramLabel = "FILE", description = "Polygons to shade by the count of records in each.")
    private Optional<Path> zonesFile = Optional.empty();

    @Option(names = "--zones-property", paramLabel = "NAME=VALUE", description = "A table property for the zones.")
    private Map<String, String> zonesProperties = new HashMap<>();

    @Option(names = "--zone-name", paramLabel = "COLUMN", description = "The column that names a zone.")
    private Optional<String> zoneName = Optional.empty();

    @Option(
            names = "--export",
            paramLabel = "DIR",
            description = "Writes the files for your own Trino and Superset there, and ends.")
    private Optional<Path> export = Optional.empty();

    @Override
    public Integer call() throws IOException, SQLException {
        if (ownData.isEmpty() && !properties.isEmpty()) {
            throw new LauncherException("--property describes the files of --data; give that too");
        }
        if (zonesFile.isEmpty() && (zoneName.isPresent() || !zonesProperties.isEmpty())) {
            throw new LauncherException("--zone-name and --zones-property describe the file of --zones; give that too");
        }
        Optional<OwnTable> data = ownData.map(location -> new OwnTable(location, properties, "--property"));
        Optional<Zones> zones = zonesFile.map(
                location -> new Zones(new OwnTable(location, zonesProperties, "--zones-property"), zoneName));
        try (ScratchDirectory scratch = new ScratchDirectory()) {
            SampleData sample = SampleData.writeTo(scratch.path().resolve("data"));
            TrinoServer.Builder trino = TrinoServer.builder().data(sample.directory());
            Stream.concat(data.stream(), zones.map(Zones::polygons).stream())
                    .map(OwnTable::directory)
                    .forEach(trino::data);
            Views views = server -> {
                Terminal.say("reading the data...");
                try (Connection connection = server.connect()) {
                    return Dashboard.create(connection, sample, data, zones, Terminal::say);
                }
            };
            return export.isPresent() ? export(export.get(), trino, views) : serve(scratch.path(), trino, views);
        }
    }

    private interface Views {
        Dashboard createOn(TrinoServer server) throws IOException, SQLException;
    }

    private static int export(Path directory, TrinoServer.Builder trino, Views views) throws IOException, SQLException {
        for (String name : List.of("heapmap", "dashboard.sql")) {
            if (Files.exists(directory.resolve(name))) {
                throw new LauncherException(directory.resolve(name) + " exists; remove it, or give another directory");
            }
        }
        try (TrinoServer server = Terminal.starting("Trino", trino::start)) {
            views.createOn(server).export(directory);
        }
        Terminal.say("wrote dashboard.sql, for Trino, and the directory heapmap, for Superset, in " + directory);
        return 0;
    }

    private int serve(Path scratch, TrinoServer.Builder trino, Views views) throws IOException, SQLException {
        checkInstalled();
        URI address = Loopback.http(Loopback.freePort(port));
        String password = secret(8);
        // Superset prepares its own database while Trino starts.
        try (ChildProcess superset = startSuperset(scratch, address.getPort(), password);
                TrinoServer server = Terminal.starting("Trino", trino::start)) {
            views.createOn(server).export(scratch, server.uri().getAuthority());
            superset.process().getOutputStream().close();
            Terminal.say("waiting for Superset to import the dashboard...");
            superset.await(() -> Loopback.answers(address.resolve("/health")));
            System.out.printf("%s/superset/dashboard/heapmap/%nuser: admin%npassword: %s%n", address, password);
            Terminal.say("Trino is at " + server.jdbcUrl() + ". Ctrl-C stops both.");
            return ServeCommand.watch(() -> {
                server.checkAlive();
                superset.checkAlive();
            });
        }
    }

    private void checkInstalled() {
        if (Files.exists(environment.resolve("bin/superset"))) {
            return;
        }
        boolean hasMicromamba = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(directory -> Files.isExecutable(Path.of(directory, "micromamba")));
        String first = hasMicromamba
                ? "Install it"
                : "Get micromamba (see https://mamba.readthedocs.io, or brew install micromamba), then install Superset";
        throw new LauncherException(
                """
                there is no Superset in %s. %s from conda-forge:

                    micromamba create -y -p '%s' -f '%s'
                """.formatted(environment, first, environment, Dashboard.FILES.resolve("environment.yml")));
    }

    private ChildProcess startSuperset(Path home, int supersetPort, String password) throws IOException {
        ProcessBuilder python = new ProcessBuilder(
                        environment.toAbsolutePath().resolve("bin/python").toString(),
                        "-I",
                        "-B",
                        Dashboard.FILES.resolve("serve.py").toString(),
                        Integer.toString(supersetPort))
                .directory(home.toFile());
        // Settings of the user's own Superset would point this one at its database.
        python.environment().keySet().removeIf(name -> name.startsWith("SUPERSET"));
        python.environment()
                .putAll(Map.of(
                        "SUPERSET_HOME",
                        home.toString(),
                        "SUPERSET_SECRET_KEY",
                        secret(32),
                        "ADMIN_PASSWORD",
                        password,
                        "no_proxy",
                        Loopback.HOST));
        return ChildProcess.start("Superset", python, home.resolve("superset.log"));
    }

    private static String secret(int bytes) {
        byte[] random = new byte[bytes];
        new SecureRandom().nextBytes(random);
        return HexFormat.of().formatHex(random);
    }
}
