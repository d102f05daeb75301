package io.heapmap.launcher.sql;

import java.io.IOException;
import java.util.List;

/** Takes each result as its column names, then its rows, then its end. */
public interface ResultSink {
    void begin(List<String> columns) throws IOException;

    /** Values are null, numbers, booleans, text, {@code byte[]}, or lists and maps of those; a row value is a map. */
    void row(List<?> values) throws IOException;

    void end() throws IOException;
}
