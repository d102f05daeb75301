package io.heapmap.spatial.write;

import static io.heapmap.spatial.write.WrittenTable.GEOMETRY;
import static io.heapmap.spatial.write.WrittenTable.ID;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.io.MoreFiles;
import io.heapmap.commit.WriteMode;
import io.heapmap.geometry.Rectangle;
import io.heapmap.table.Column;
import io.heapmap.table.ColumnType;
import io.heapmap.table.Filter;
import io.heapmap.table.Metric;
import io.heapmap.table.Scan;
import io.heapmap.table.SpatialPredicate;
import io.heapmap.testing.MasterRows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.geom.Envelope;

class SpatialWritesTest {
    private static final List<Column> COLUMNS = List.of(ID, GEOMETRY);

    @TempDir
    private Path scratch;

    @ParameterizedTest
    @ValueSource(strings = {"csv", "shapes"})
    void aWindowReadsAFewBlocksOfWhatWasJustWritten(String format) throws IOException {
        List<List<Object>> rows = Places.mixed(0, 60_000);
        WrittenTable table = new WrittenTable(scratch, format).create(COLUMNS, rows);
        checkHolds(table, rows);
        assertThat(scratch.resolve("spill")).isEmptyDirectory();

        List<Envelope> bounds = rows.stream()
                .map(row -> Places.geometry(row).getEnvelopeInternal())
                .toList();
        Random random = new Random(1);
        long bytesRead = 0;
        for (int query = 0; query < 20; query++) {
            double x = random.nextInt(-100_000, 100_000);
            double y = random.nextInt(-50_000, 50_000);
            Envelope window = new Envelope(x, x + 2000, y, y + 2000);
            Filter filter = Filter.of(SpatialPredicate.intersects(new Rectangle(x, y, x + 2000, y + 2000)));
            Scan scan = WrittenTable.scan(table.table(), filter, "id");
            assertThat(scan.column(0))
                    .containsExactlyInAnyOrderElementsOf(LongStream.range(0, rows.size())
                            .filter(id -> bounds.get((int) id).intersects(window))
                            .boxed()
                            .toList());
            bytesRead += scan.metrics().get(Metric.DATA_BYTES_READ);
        }
        assertThat(bytesRead / 20).isLessThan(sum(lengths(table)) / 15);
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "shapes"})
    void optimizeLeavesFilesThatBarelyOverlap(String format) throws IOException {
        WrittenTable table = new WrittenTable(scratch, format, "target_file_size", "100kB").create(COLUMNS, List.of());
        assertThat(table.rows("id")).isEmpty();
        List<List<Object>> rows = new ArrayList<>();
        for (int insert = 0; insert < 4; insert++) {
            List<List<Object>> added = Places.mixed(insert * 8000L, (insert + 1) * 8000L);
            table.write(WriteMode.INSERT, COLUMNS, added);
            rows.addAll(added);
        }
        checkHolds(table, rows);
        assertThat(filesOverAPoint(table)).isGreaterThan(10);

        checkHolds(table.optimize(), rows);
        assertThat(filesOverAPoint(table)).isLessThan(2);
        assertThat(lengths(table)).allMatch(length -> length > 50 << 10 && length < 155 << 10);
        checkHolds(table.optimize(), rows);
    }

    @Test
    void optimizeMergesOneStatementsWritersHoweverUnequalTheirShares() throws IOException {
        // The three writers take rows in turn, so one of them gets nearly all the bytes.
        List<List<Object>> rows = Places.mixed(0, 9000).stream()
                .map(row -> Arrays.asList(row.get(0), row.get(1), (Long) row.get(0) % 3 == 0 ? "long".repeat(200) : ""))
                .toList();
        WrittenTable table = new WrittenTable(scratch, "csv", "target_file_size", "100kB")
                .create(List.of(ID, GEOMETRY, new Column("name", ColumnType.VARCHAR, null)), rows);
        assertThat(filesOverAPoint(table)).isGreaterThan(2);

        List<Path> merged = table.optimize().dataFiles();

        assertThat(filesOverAPoint(table)).isLessThan(2);
        assertThat(table.optimize().dataFiles()).isEqualTo(merged);
    }

    @ParameterizedTest
    @CsvSource({"1.0, 0", "0.95, 0", "0.95, 1e-9"})
    void aHotSpotMakesFilesOfTheTargetSize(double share, double spread) throws IOException {
        Random random = new Random(1);
        List<List<Object>> rows = Places.mixed(0, 30_000).stream()
                .map(row -> random.nextDouble() >= share
                        ? row
                        : List.of(row.get(0), "POINT (4.35 " + (50.85 + spread * random.nextDouble()) + ")"))
                .toList();
        WrittenTable table = new WrittenTable(scratch, "csv", "target_file_size", "64kB").create(COLUMNS, rows);
        assertThat(lengths(table)).allMatch(length -> length > 40 << 10 && length < 100 << 10);
        checkHolds(table.optimize(), rows);
        assertThat(lengths(table)).allMatch(length -> length > 20 << 10 && length < 100 << 10);
    }

    /** SpatialHadoop lists a directory by its one master, and reads the lines of the files that it names. */
    @Test
    void aShapesTableHasTheMasterThatFileMbrWouldWrite() throws IOException {
        WrittenTable table = new WrittenTable(scratch, "shapes", "target_file_size", "8kB")
                .create(COLUMNS, Places.mixed(0, 1000))
                .write(WriteMode.INSERT, COLUMNS, Places.mixed(1000, 2000))
                .optimize();
        List<List<Object>> expected = new ArrayList<>();
        for (Path file : table.dataFiles()) {
            Envelope extent = new Envelope();
            long count = 0;
            long size = 0;
            for (String line : Files.readAllLines(file)) {
                assertThat(line).matches("\\d+\t[A-Z]+ [^\t]+\t\\[]");
                Envelope box = Places.geometry(Arrays.asList((Object[]) line.split("\t")))
                        .getEnvelopeInternal();
                if (!box.isNull()) {
                    extent.expandToInclude(box);
                    extent.expandToInclude(
                            box.getMaxX() + (box.getWidth() == 0 ? Math.ulp(box.getMaxX()) : 0),
                            box.getMaxY() + (box.getHeight() == 0 ? Math.ulp(box.getMaxY()) : 0));
                    count++;
                    size += line.length() + 1;
                }
            }
            String name = file.getFileName().toString();
            long cell = Math.abs((long) new Text(name).hashCode());
            expected.add(List.of(
                    cell, extent.getMinX(), extent.getMinY(), extent.getMaxX(), extent.getMaxY(), count, size, name));
        }
        assertThat(MasterRows.of(table.directory())).isEqualTo(expected);
        assertThat(MoreFiles.listFiles(table.directory()))
                .filteredOn(file -> file.getFileName().toString().startsWith("_master"))
                .containsExactly(table.directory().resolve("_master.heap"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "shapes"})
    void replacingLeavesOnlyTheNewRows(String format) throws IOException {
        WrittenTable table = new WrittenTable(scratch, format).create(COLUMNS, Places.mixed(0, 100));
        checkHolds(table.write(WriteMode.REPLACE, COLUMNS, Places.mixed(100, 150)), Places.mixed(100, 150));
        checkHolds(table.write(WriteMode.REPLACE, COLUMNS, List.of()), List.of());
    }

    @Test
    void anotherProgramsFilesAreAddedToAndNeverRewritten() throws IOException {
        WrittenTable table = new WrittenTable(scratch, "csv");
        Path foreign = Files.createDirectory(table.directory()).resolve("export.csv");
        Files.writeString(foreign, "Id,WKT\r\n-1,POINT (7 8)\r\n");
        table.register().write(WriteMode.INSERT, COLUMNS, Places.mixed(0, 10));
        List<List<Object>> exported = List.of(List.of(-1L, "POINT (7 8)"));
        checkHolds(table, Iterables.concat(exported, Places.mixed(0, 10)));

        assertThatThrownBy(table::optimize).hasMessageContainingAll("export.csv", "CREATE TABLE AS");
        assertThatThrownBy(() -> table.write(WriteMode.REPLACE, COLUMNS, List.of()))
                .hasMessageContainingAll("export.csv", "CREATE TABLE AS");
        assertThat(foreign).hasContent("Id,WKT\n-1,POINT (7 8)\n");
    }

    @Test
    void aDirectoryWithAnotherKindOfIndexTakesNoRows() throws IOException {
        WrittenTable table = new WrittenTable(scratch, "shapes", "shape", "point");
        Files.writeString(Files.createDirectory(table.directory()).resolve("data_00001"), "1,2\n");
        Files.writeString(table.directory().resolve("_master.str"), "1,0,0,5,5,1,4,data_00001\n");
        assertThatThrownBy(() -> table.register().write(WriteMode.INSERT, List.of(GEOMETRY), List.of()))
                .hasMessageContainingAll("_master.str", "CREATE TABLE AS");
    }

    @Test
    void aWrittenDirectoryKeepsItsIndexAndTextsWhenRegisteredAnew() throws IOException {
        List<Column> columns = List.of(
                new Column("id", ColumnType.INTEGER, null),
                new Column("code", ColumnType.VARCHAR, null),
                new Column("area", ColumnType.DOUBLE, null),
                GEOMETRY);
        List<List<Object>> rows =
                List.of(List.of(1L, "1.50", 2.0, "POINT (1 2)"), List.of(2L, "7", 0.5, "POINT (3 4)"));
        new WrittenTable(scratch, "csv", "separator", ";", "decimal_separator", ",", "null_value", "7")
                .create(columns, rows);

        WrittenTable table = new WrittenTable(scratch, "csv").register();
        assertThat(table.side("files", "status")).containsOnly(List.of("fresh"));
        assertThat(table.rows("id", "code", "area", "geometry")).containsExactlyInAnyOrderElementsOf(rows);
        assertThat(table.optimize().rows("id", "code", "area", "geometry")).containsExactlyInAnyOrderElementsOf(rows);
    }

    @Test
    void optimizeRefusesAFileThatWasEditedAndATableThatReadsItOtherwise() throws IOException {
        Column code = new Column("code", ColumnType.VARCHAR, null);
        WrittenTable table = new WrittenTable(scratch, "csv")
                .create(List.of(code, GEOMETRY), List.of(List.of("1.50", "POINT (1 2)")));
        WrittenTable other = new WrittenTable(scratch, "csv", "null_value", "1.50").register();
        assertThatThrownBy(other::optimize).hasMessageContaining("other columns or properties");

        Files.writeString(table.dataFiles().get(0), "2,POINT (3 4)\n", StandardOpenOption.APPEND);
        assertThatThrownBy(table::optimize).hasMessageContaining("was changed by another program");
        assertThat(table.rows("code")).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "shapes"})
    void aFailedWriteChangesNothing(String format) throws IOException {
        Iterable<List<Object>> bad = Iterables.concat(Places.mixed(100, 200), List.of(List.of(1L, "POINT (1")));
        WrittenTable table = new WrittenTable(scratch, format);
        assertThatThrownBy(() -> table.create(COLUMNS, bad)).hasMessageContainingAll("Cannot write", "POINT (1");
        assertThat(table.directory()).doesNotExist();

        List<Path> before =
                MoreFiles.listFiles(table.create(COLUMNS, Places.mixed(0, 100)).directory());
        assertThatThrownBy(() -> table.write(WriteMode.INSERT, COLUMNS, bad)).hasMessageContaining("Cannot write");
        assertThat(MoreFiles.listFiles(table.directory())).containsExactlyInAnyOrderElementsOf(before);
        checkHolds(table, Places.mixed(0, 100));
    }

    @Test
    void aValueForABoundMustBeTheGeometrys() throws IOException {
        List<Column> columns = List.of(new Column("y2", ColumnType.DOUBLE, null), ID, GEOMETRY);
        WrittenTable table = new WrittenTable(scratch, "csv").create(columns, List.of(List.of(2.0, 1L, "POINT (1 2)")));
        assertThatThrownBy(() -> table.write(WriteMode.INSERT, columns, List.of(List.of(2.5, 2L, "POINT (1 2)"))))
                .hasMessageContainingAll("column y2", "2.0 and not 2.5", "another name");
        assertThat(table.rows("id", "y2")).containsExactly(List.of(1L, 2.0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"128", "1B", "-1MB", "much"})
    void aTargetFileSizeMustBeASize(String size) {
        assertThatThrownBy(() -> new WrittenTable(scratch, "csv", "target_file_size", size).create(COLUMNS, List.of()))
                .hasMessageContainingAll("target_file_size", "'128MB'");
    }

    /** The rows are there once each, and the index that came with them is whole and true. */
    private static void checkHolds(WrittenTable table, Iterable<List<Object>> rows) throws IOException {
        assertThat(HashMultiset.create(table.rows("id", "geometry")).equals(HashMultiset.create(rows)))
                .as("the rows are those written")
                .isTrue();
        assertThat(table.side("files", "status"))
                .hasSameSizeAs(table.dataFiles())
                .allMatch(List.of("fresh")::equals);
        assertThat(table.side("mismatches", "filename", "problem")).isEmpty();
    }

    private static List<Long> lengths(WrittenTable table) throws IOException {
        return table.dataFiles().stream().map(file -> file.toFile().length()).toList();
    }

    private static long sum(List<Long> numbers) {
        return numbers.stream().mapToLong(Long::longValue).sum();
    }

    /** How many files' rectangles cover a point of the data's extent, on average. */
    private static double filesOverAPoint(WrittenTable table) throws IOException {
        return MasterRows.of(table.directory()).stream()
                        .mapToDouble(row -> ((Double) row.get(3) - (Double) row.get(1))
                                * ((Double) row.get(4) - (Double) row.get(2)))
                        .sum()
                / (200_000.0 * 100_000);
    }
}
