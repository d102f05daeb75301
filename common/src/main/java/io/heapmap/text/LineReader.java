package io.heapmap.text;

import com.google.common.primitives.Longs;
import io.heapmap.HeapmapException;
import io.heapmap.storage.Storage;
import io.heapmap.table.TableSplit;
import java.io.Closeable;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.LongConsumer;

/**
 * The lines of a split, ended by LF, CRLF or CR. As in Hadoop, a split leaves its first line to the split before and
 * reads past its own end to finish its last. Hadoop's reader is not used because it copies every line, which takes
 * as long as finding the line's bounds, and because it cuts an overlong line short instead of refusing it.
 */
public final class LineReader implements Closeable {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(StandardCharsets.UTF_8);
    private static final int LEAST_BUFFER_BYTES = 8 << 10;
    private static final int USUAL_BUFFER_BYTES = 256 << 10;

    private final Storage storage;
    private final TableSplit split;
    private final SplitText text;
    private final int maxLineBytes;
    private final String longLineCure;

    private byte[] buffer;
    /** How far the buffer's first byte is from the split's start. */
    private long bufferPosition;

    private int filled;
    private int next;
    private int lineStart;
    private int lineEnd;
    private long lineNumber;
    private boolean afterCarriageReturn;
    private boolean exhausted;

    /** Opens a split. A line of more than {@code maxLineBytes} is refused, with {@code longLineCure} as the advice. */
    public LineReader(Storage storage, TableSplit split, int maxLineBytes, String longLineCure, LongConsumer bytesRead)
            throws IOException {
        this.storage = storage;
        this.split = split;
        this.maxLineBytes = maxLineBytes;
        this.longLineCure = longLineCure;
        buffer = new byte[(int) Longs.constrainToRange(split.length() + 1, LEAST_BUFFER_BYTES, USUAL_BUFFER_BYTES)];
        text = new SplitText(storage, split, bytesRead);
    }

    /** Moves to the next line, blank or not. At the end it checks that the file did not change meanwhile. */
    public boolean next() throws IOException {
        while (findLine()) {
            boolean secondHalfOfCrlf = afterCarriageReturn && lineStart == lineEnd && endsWith('\n');
            afterCarriageReturn = endsWith('\r');
            long position = bufferPosition + lineStart;
            if (position > text.ownedBytes()) {
                break;
            }
            if (secondHalfOfCrlf || (position == 0 && split.start() > 0)) {
                continue;
            }
            if (position == 0 && startsWithByteOrderMark()) {
                lineStart += BYTE_ORDER_MARK.length;
            }
            checkLength(length());
            lineNumber++;
            return true;
        }
        storage.checkUnchanged(split.file());
        return false;
    }

    /** Holds the current line until the next call of {@link #next}. */
    public byte[] buffer() {
        return buffer;
    }

    public int offset() {
        return lineStart;
    }

    public int length() {
        return lineEnd - lineStart;
    }

    public String line() {
        return new String(buffer, lineStart, length(), StandardCharsets.UTF_8);
    }

    /** The file and line, for an error. A later split cannot know line numbers and gives an offset. */
    public String place() {
        return place(lineNumber);
    }

    private String place(long number) {
        String file = split.file().location();
        if (split.start() == 0) {
            return file + ", line " + number;
        }
        return Compression.of(split.file()) == Compression.NONE
                ? file + ", line at byte " + (split.start() + bufferPosition + lineStart)
                : file + ", line " + number + " after the first block from byte " + split.start();
    }

    private boolean findLine() throws IOException {
        lineStart = next;
        if (bufferPosition + lineStart > text.ownedBytes()) {
            return false;
        }
        lineEnd = findTerminator(lineStart);
        while (lineEnd == filled && !exhausted) {
            int searched = filled - lineStart;
            checkLength(searched - BYTE_ORDER_MARK.length);
            fill();
            lineEnd = findTerminator(lineStart + searched);
        }
        next = Math.min(lineEnd + 1, filled);
        return lineStart < filled;
    }

    /** The first CR or LF from {@code from}, or the end of what is filled. */
    private int findTerminator(int from) {
        byte[] bytes = buffer;
        int end = filled;
        for (int at = from; at < end; at++) {
            for (; at < end - Long.BYTES; at += Long.BYTES) {
                // Marks the first byte below 0x0E: a CR, an LF, or now and then a tab.
                long word = (long) WORDS.get(bytes, at);
                long control = (word - 0x0E0E_0E0E_0E0E_0E0EL) & ~word & 0x8080_8080_8080_8080L;
                if (control != 0) {
                    at += Long.numberOfTrailingZeros(control) / Byte.SIZE;
                    break;
                }
            }
            if (bytes[at] == '\n' || bytes[at] == '\r') {
                return at;
            }
        }
        return end;
    }

    private void fill() throws IOException {
        if (lineStart > 0) {
            System.arraycopy(buffer, lineStart, buffer, 0, filled - lineStart);
            bufferPosition += lineStart;
            filled -= lineStart;
            lineStart = 0;
        }
        if (filled == buffer.length) {
            // The last steps to the limit are taken at once, so that two buffers of nearly that size never coexist.
            long most = maxLineBytes + BYTE_ORDER_MARK.length + 1L;
            buffer = Arrays.copyOf(buffer, (int) (16L * filled > most ? most : 2L * filled));
        }
        int count = text.read(buffer, filled, Math.min(buffer.length - filled, USUAL_BUFFER_BYTES));
        exhausted = count < 0;
        filled += Math.max(count, 0);
    }

    private void checkLength(int bytes) {
        if (bytes > maxLineBytes) {
            throw HeapmapException.badData("%s: the line is longer than %d bytes; %s"
                    .formatted(place(lineNumber + 1), maxLineBytes, longLineCure));
        }
    }

    private boolean endsWith(char terminator) {
        return lineEnd < filled && buffer[lineEnd] == terminator;
    }

    private boolean startsWithByteOrderMark() {
        int end = Math.min(lineEnd, lineStart + BYTE_ORDER_MARK.length);
        return Arrays.equals(buffer, lineStart, end, BYTE_ORDER_MARK, 0, BYTE_ORDER_MARK.length);
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
