package io.heapmap.launcher.command;

import io.heapmap.launcher.sql.ResultSink;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Shortens the pages of {@code EXPLAIN ANALYZE VERBOSE} to what the connector counted. */
final class ScanCounts implements ResultSink {
    private static final Pattern COUNT = Pattern.compile("'(\\w+)' = LongCount\\{total=(\\d+)}");

    private final ResultSink table;

    ScanCounts(ResultSink table) {
        this.table = table;
    }

    @Override
    public void begin(List<String> columns) throws IOException {
        table.begin(List.of("connector metric in the plan", "count"));
    }

    @Override
    public void row(List<?> values) throws IOException {
        for (Matcher count = COUNT.matcher((String) values.getFirst()); count.find(); ) {
            table.row(List.of(count.group(1), Long.valueOf(count.group(2))));
        }
    }

    @Override
    public void end() throws IOException {
        table.end();
    }
}
