package io.heapmap.hive.table;

import static io.heapmap.hive.table.HiveTables.counter;
import static io.heapmap.hive.table.HiveTables.create;
import static io.heapmap.hive.table.HiveTables.fetch;
import static io.heapmap.hive.table.HiveTables.onTez;
import static io.heapmap.hive.table.HiveTables.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapmap.embedded.HiveResult;
import io.heapmap.mapfile.write.MapFileWrite;
import io.heapmap.mapfile.write.PartWriter;
import io.heapmap.storage.Storage;
import io.heapmap.table.Column;
import io.heapmap.table.ColumnType;
import io.heapmap.table.Metric;
import io.heapmap.table.TableSpec;
import io.heapmap.table.ValueSink;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Hive reads what the code behind Trino's CREATE TABLE AS and INSERT writes. */
class WrittenMapFileTest {
    private static final int ROWS = 100;

    private final Storage storage = Storage.shared(new Configuration());

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            VARCHAR   | BIGINT    | none    | '42'                  | 42
            BIGINT    | VARCHAR   | deflate | 42                    | '42'
            INTEGER   | DOUBLE    | gzip    | 42                    | 42
            SMALLINT  | REAL      | bzip2   | 42                    | 42
            TINYINT   | VARBINARY | snappy  | 42                    | encode('42', 'UTF-8')
            DOUBLE    | INTEGER   | lz4     | 42                    | 42
            REAL      | SMALLINT  | zstd    | 42                    | 42
            VARBINARY | BOOLEAN   | none    | encode('42', 'UTF-8') | false
            BOOLEAN   | TINYINT   | none    | false                 | 42
            """)
    void readsEveryTypeAndCodec(ColumnType keyType, ColumnType valueType, String codec, String key, String value)
            throws IOException {
        List<Column> columns = columns(keyType, valueType);
        write(MapFileWrite.beginCreate(storage, spec("written", "compression", codec), columns), columns, 0);
        String table = create(directory.resolve("written"));

        assertThat(fetch("SELECT key = %s AND value = %s FROM %s".formatted(key, value, table)))
                .hasSize(ROWS)
                .containsOnlyOnce(row(true));
        assertThat(fetch("SELECT 1 FROM %s WHERE key = %s AND value = %s".formatted(table, key, value)))
                .hasSize(1);
    }

    @Test
    void readsEveryKindWithInsertedPartsButNotUncommittedOnes() throws IOException {
        List<Column> pairs = columns(ColumnType.BIGINT, ColumnType.VARCHAR);
        List<String> kinds = List.of("bloom", "map", "array", "set");
        for (String kind : kinds) {
            TableSpec spec = spec(kind, "kind", kind);
            List<Column> columns = kind.equals("set") ? pairs.subList(0, 1) : pairs;
            write(MapFileWrite.beginCreate(storage, spec, columns), columns, 0);
            if (!kind.equals("array")) {
                write(MapFileWrite.beginInsert(storage, spec, columns), columns, ROWS);
                stage(MapFileWrite.beginInsert(storage, spec, columns), columns, 2 * ROWS);
            }
        }

        HiveResult result = onTez(kinds.stream()
                .map(kind -> "SELECT '%s' AS kind, key FROM %s WHERE key IN (7, 107, 207)"
                        .formatted(kind, create(directory.resolve(kind)))));

        assertThat(result.rows())
                .containsExactlyInAnyOrderElementsOf(Stream.concat(
                                kinds.stream().map(kind -> row(kind, 7L)),
                                Stream.of("bloom", "map", "set").map(kind -> row(kind, 107L)))
                        .toList());
        assertThat(counter(result, Metric.KEYS_REJECTED_BY_BLOOM)).isPositive();
    }

    private TableSpec spec(String name, String property, String value) {
        return new TableSpec(
                "mapfile", directory.resolve(name).toString(), Map.of(property, value, "index_interval", "8"));
    }

    private static List<Column> columns(ColumnType key, ColumnType value) {
        return List.of(new Column("key", key, ""), new Column("value", value, ""));
    }

    private void write(MapFileWrite write, List<Column> columns, int first) throws IOException {
        write.commit(storage, List.of(stage(write, columns, first)));
    }

    /** Rows whose columns all hold the row's number, given in descending order. */
    private String stage(MapFileWrite write, List<Column> columns, int first) throws IOException {
        try (PartWriter writer = write.openWriter(storage, 1 << 20, directory.resolve("spill"))) {
            for (int number = first + ROWS - 1; number >= first; number--) {
                for (int column = 0; column < columns.size(); column++) {
                    put(number, columns.get(column).type(), writer.column(column));
                }
                writer.endRow();
            }
            return writer.finish();
        }
    }

    private static void put(int number, ColumnType type, ValueSink sink) {
        switch (type) {
            case VARCHAR, VARBINARY -> sink.writeString(Integer.toString(number));
            case REAL, DOUBLE -> sink.writeDouble(number);
            case BOOLEAN -> sink.writeLong(number % 2);
            default -> sink.writeLong(number);
        }
    }
}
