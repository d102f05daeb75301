package io.heapmap.launcher.sql;

import io.trino.cli.AlignedTablePrinter;
import io.trino.client.ClientStandardTypes;
import io.trino.client.ClientTypeSignature;
import io.trino.client.Column;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Tables for people, as Trino's CLI draws them. */
public final class AlignedTables implements ResultSink {
    private static final int ROWS_ALIGNED_TOGETHER = 10_000;

    private final Writer out;
    private final List<List<?>> rows = new ArrayList<>();
    private List<String> names = List.of();
    private AlignedTablePrinter printer;

    public AlignedTables(Writer out) {
        this.out = out;
    }

    @Override
    public void begin(List<String> columns) {
        names = columns;
        printer = null;
        rows.clear();
    }

    @Override
    public void row(List<?> values) throws IOException {
        rows.add(values);
        if (rows.size() == ROWS_ALIGNED_TOGETHER) {
            printRows();
        }
    }

    @Override
    public void end() throws IOException {
        printRows();
        printer.finish();
    }

    private void printRows() throws IOException {
        if (printer == null) {
            printer = new AlignedTablePrinter(
                    IntStream.range(0, names.size()).mapToObj(this::column).toList(), out);
        }
        printer.printRows(rows, false);
        rows.clear();
    }

    /** The printer uses a column's type only to put numbers on the right. */
    private Column column(int index) {
        boolean numeric = rows.stream().anyMatch(row -> index < row.size() && row.get(index) instanceof Number);
        String type = numeric ? ClientStandardTypes.DOUBLE : ClientStandardTypes.VARCHAR;
        return new Column(names.get(index), type, new ClientTypeSignature(type));
    }
}
