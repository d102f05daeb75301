package io.heapmap.launcher.sql;

import io.trino.cli.TsvPrinter;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Objects;

/** Rows for other programs: Trino's TSV, which escapes tabs, line ends and backslashes, but with NULL spelled out. */
public final class TabSeparatedRows implements ResultSink {
    private final TsvPrinter printer;

    public TabSeparatedRows(Writer out) {
        printer = new TsvPrinter(List.of(), out, false);
    }

    @Override
    public void begin(List<String> columns) {}

    @Override
    public void row(List<?> values) throws IOException {
        List<?> printed = values.stream()
                .map(value -> Objects.<Object>requireNonNullElse(value, "NULL"))
                .toList();
        printer.printRows(List.of(printed), false);
    }

    @Override
    public void end() throws IOException {
        printer.finish();
    }
}
