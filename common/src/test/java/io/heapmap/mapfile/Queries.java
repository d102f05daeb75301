package io.heapmap.mapfile;

import com.google.common.collect.Range;
import io.heapmap.storage.Storage;
import io.heapmap.table.Column;
import io.heapmap.table.Filter;
import io.heapmap.table.Metric;
import io.heapmap.table.RowCursor;
import io.heapmap.table.ScanMetrics;
import io.heapmap.table.ScanTask;
import io.heapmap.table.Table;
import io.heapmap.table.TableSpec;
import io.heapmap.table.Value;
import io.heapmap.table.ValueSink;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** Runs queries on map files as an engine would, with one cache. Bytes come back as text, one character for each. */
final class Queries {
    static final Storage STORAGE = Storage.shared(new Configuration(false));
    static final long ONE_SPLIT = 1L << 40;

    private final MapFileFormat format;
    private final String location;
    private ScanMetrics metrics = new ScanMetrics();

    Queries(Path directory) {
        this(directory.toString());
    }

    Queries(String location) {
        this(new MapFileFormat(16 << 20), location);
    }

    Queries(MapFileFormat format, String location) {
        this.format = format;
        this.location = location;
    }

    static Filter keys(String... keys) {
        return keys(Arrays.stream(keys).map(Value::of));
    }

    static Filter keys(long... keys) {
        return keys(Arrays.stream(keys).mapToObj(Value::of));
    }

    static Filter keys(Stream<Value> keys) {
        return Filter.of("key", keys.map(Range::singleton).toList());
    }

    static Filter range(Range<Value> range) {
        return Filter.of("key", List.of(range));
    }

    static String text(byte[] bytes) {
        return new String(bytes, StandardCharsets.ISO_8859_1);
    }

    Table table() {
        return format.open(STORAGE, new TableSpec("mapfile", location, Map.of()));
    }

    List<List<Object>> all() throws IOException {
        return rows(Filter.ALL);
    }

    List<List<Object>> rows(Filter filter) throws IOException {
        return rows(filter, ONE_SPLIT);
    }

    List<List<Object>> rows(Filter filter, long splitSize) throws IOException {
        Table table = table();
        return rows(table, table.columns(), filter, filter, splitSize);
    }

    /** One column of {@code $files}. */
    List<Object> files(String column) throws IOException {
        Table files = table().sideTable("files").orElseThrow();
        List<Column> columns =
                files.columns().stream().filter(it -> it.name().equals(column)).toList();
        return rows(files, columns, Filter.ALL, Filter.ALL, ONE_SPLIT).stream()
                .map(row -> row.get(0))
                .toList();
    }

    /** A count of the last query. */
    long metric(Metric metric) {
        return metrics.get(metric);
    }

    List<List<Object>> rows(Table table, List<Column> columns, Filter planned, Filter read, long splitSize)
            throws IOException {
        metrics = new ScanMetrics();
        List<List<Object>> rows = new ArrayList<>();
        for (ScanTask task : ScanTask.plan(table, planned, splitSize)) {
            try (RowCursor cursor = task.open(table, columns, read, metrics)) {
                while (cursor.next()) {
                    Row row = new Row();
                    for (int column = 0; column < columns.size(); column++) {
                        cursor.write(column, row);
                    }
                    rows.add(row.values);
                }
            }
        }
        return rows;
    }

    private static final class Row implements ValueSink {
        private final List<Object> values = new ArrayList<>();

        @Override
        public void writeNull() {
            values.add(null);
        }

        @Override
        public void writeLong(long value) {
            values.add(value);
        }

        @Override
        public void writeDouble(double value) {
            values.add(value);
        }

        @Override
        public void writeBytes(byte[] bytes, int offset, int length) {
            values.add(new String(bytes, offset, length, StandardCharsets.ISO_8859_1));
        }

        @Override
        public void writeList(List<String> list) {
            values.add(list);
        }

        @Override
        public void writeMap(Map<String, String> map) {
            values.add(map);
        }
    }
}
