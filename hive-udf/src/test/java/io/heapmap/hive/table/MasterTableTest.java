package io.heapmap.hive.table;

import static io.heapmap.hive.table.HiveTables.create;
import static io.heapmap.hive.table.HiveTables.createWithColumns;
import static io.heapmap.hive.table.HiveTables.fetch;
import static io.heapmap.hive.table.HiveTables.onTez;
import static io.heapmap.hive.table.HiveTables.referenceDirectories;
import static io.heapmap.hive.table.HiveTables.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heapmap.testing.MasterRows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MasterTableTest {
    private static final String COLUMNS = "cell_id, x1, y1, x2, y2, record_count, size, filename";

    @TempDir
    Path directory;

    @Test
    void readsEveryReferenceMaster() throws IOException {
        List<Path> directories = new ArrayList<>(referenceDirectories("heap"));
        directories.addAll(referenceDirectories("indexed"));
        List<String> queries = new ArrayList<>();
        List<List<Object>> all = new ArrayList<>();
        for (Path indexed : directories) {
            String query = "SELECT " + COLUMNS + " FROM " + create(indexed, "format=master");
            List<List<Object>> expected = MasterRows.of(indexed);
            assertThat(fetch(query)).as("%s", indexed).containsExactlyInAnyOrderElementsOf(expected);
            queries.add(query);
            all.addAll(expected);
        }
        assertThat(onTez(queries.stream()).rows()).isNotEmpty().containsExactlyInAnyOrderElementsOf(all);
    }

    @Test
    void readsAFileNamedAsTheLocationWithAnyColumnsInAnyOrder() throws IOException {
        double max = Double.MAX_VALUE;
        Path master = Files.writeString(
                directory.resolve("_master.heap"),
                "1,0.5,1,2,3,4,50,a,b.csv\r\n2,%s,%s,%s,%s,0,0,empty\r\n".formatted(max, max, -max, -max));
        Files.writeString(directory.resolve("_master.grid"), "");
        String table = createWithColumns("(filename string, `$path` string, x1 double)", master.toString());

        String query = "SELECT * FROM " + table;
        List<List<Object>> expected =
                List.of(row("a,b.csv", "file:" + master, 0.5), row("empty", "file:" + master, null));
        assertThat(fetch(query)).isEqualTo(expected);
        assertThat(onTez(query).rows()).isEqualTo(expected);
    }

    @Test
    void namesTheFileAndLineOfABadMaster() throws IOException {
        Path master = Files.writeString(directory.resolve("_master.heap"), "1,0,0,1,1,1,4,a\n");
        String table = create(directory);
        Files.writeString(master, "1,0,0,1,1,1,4,a\n2,0,zero,1,1,1,4,b\n");

        assertThatThrownBy(() -> fetch("SELECT * FROM " + table)).hasMessageContainingAll(master.toString(), "line 2");
    }
}
