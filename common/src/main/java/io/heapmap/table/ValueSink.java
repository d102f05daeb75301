package io.heapmap.table;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** Takes one value of a row into an engine's own representation; {@link ColumnType} says by which method. */
public interface ValueSink {
    void writeNull();

    void writeLong(long value);

    void writeDouble(double value);

    /** The bytes stay valid only until the cursor moves. */
    void writeBytes(byte[] bytes, int offset, int length);

    void writeList(List<String> values);

    void writeMap(Map<String, String> values);

    default void writeString(String value) {
        byte[] bytes = value.getBytes(StandardCharsets.UTF_8);
        writeBytes(bytes, 0, bytes.length);
    }
}
