package io.heapmap.shapes;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import io.heapmap.HeapmapException;
import io.heapmap.geometry.InvalidGeometryException;
import io.heapmap.storage.Storage;
import io.heapmap.table.ScanMetrics;
import io.heapmap.table.TableSplit;
import io.heapmap.table.ValueSink;
import io.heapmap.text.LineReader;
import java.io.Closeable;
import java.io.IOException;
import java.util.stream.IntStream;

/**
 * The records of one split: its lines less the header, the blank and, if so asked, the unreadable. Every line is
 * parsed whichever columns are wanted, so that the columns never change the rows.
 */
final class RecordReader implements Closeable {
    private final ShapesOptions options;
    private final TableSplit split;
    private final LineReader lines;
    private final ShapeLine record;
    private int headerLinesLeft;
    private boolean mayBeInHeader;
    private long badLines;

    RecordReader(Storage storage, ShapesOptions options, TableSplit split, ScanMetrics metrics) throws IOException {
        this.options = options;
        this.split = split;
        record = options.newParser();
        mayBeInHeader = split.start() == 0;
        headerLinesLeft = mayBeInHeader ? options.syntax().headerLines() : 0;
        lines = new LineReader(
                storage,
                split,
                options.maxLineBytes(),
                "check that the file is text, or raise the table's max_line_bytes",
                metrics::addDataBytes);
    }

    boolean next() throws IOException {
        while (lines.next()) {
            if (headerLinesLeft > 0) {
                headerLinesLeft--;
            } else if (parse()) {
                // A title row with a blank geometry field reads as a record.
                mayBeInHeader &= record.isEmpty();
                return true;
            }
        }
        if (headerLinesLeft > 0 && split.end() < split.file().length()) {
            throw HeapmapException.invalidRequest(
                    "The header of %s is longer than its first split of %d bytes; lower skip_header_line_count or raise the split size"
                            .formatted(split.file().location(), split.length()));
        }
        return false;
    }

    private boolean parse() {
        try {
            return record.parse(lines.buffer(), lines.offset(), lines.length());
        } catch (InvalidGeometryException e) {
            if (!options.skipsBadLines()) {
                throw HeapmapException.badData(
                        "%s: %s. %s".formatted(lines.place(), e.getMessage().replaceFirst("\\.$", ""), cure()), e);
            }
            badLines++;
            return false;
        }
    }

    private String cure() {
        if (IntStream.range(0, lines.length()).anyMatch(at -> lines.buffer()[lines.offset() + at] == 0)) {
            return "The line holds NUL bytes, as UTF-16 or binary files do; save the file as UTF-8 text";
        }
        return mayBeInHeader
                ? "If the line is a header or title, count it in skip_header_line_count; if not, check shape, separator and geometry_column"
                : "Correct the line, or set on_error = 'skip'";
    }

    ShapeLine record() {
        return record;
    }

    void writeLine(ValueSink sink) {
        sink.writeBytes(lines.buffer(), lines.offset(), lines.length());
    }

    int lineLength() {
        return lines.length();
    }

    /** Stands for the line's bytes, when copies are looked for in other files. */
    HashCode fingerprint() {
        return Hashing.sha256().hashBytes(lines.buffer(), lines.offset(), lines.length());
    }

    long badLines() {
        return badLines;
    }

    long memoryBytes() {
        return lines.buffer().length;
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }
}
