package io.heapmap.geometry;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.util.Objects;

/** A position in one UTF-8 value or line, and the reading of its spaces, words and numbers. */
public final class TextCursor {
    /** What {@link #peek} gives past the last byte. */
    public static final int END = -1;

    /** Any integer of this many digits is a double, as is its power of ten, so one division rounds correctly. */
    private static final int EXACT_DIGITS = 15;

    private static final double[] POWERS_OF_TEN = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };
    private static final int LOWER_CASE_BIT = 0x20;

    private byte[] bytes = {};
    private int start;
    private int end;
    private int position;

    /** Starts on a new value, after its byte order mark if it has one. */
    public void reset(byte[] value, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, value.length);
        bytes = value;
        start = offset;
        end = offset + length;
        position = peekAt(offset) == 0xEF && peekAt(offset + 1) == 0xBB && peekAt(offset + 2) == 0xBF
                ? offset + 3
                : offset;
    }

    public byte[] bytes() {
        return bytes;
    }

    /** An index into {@link #bytes}, like every position here. */
    public int position() {
        return position;
    }

    public int end() {
        return end;
    }

    public void moveTo(int index) {
        position = index;
    }

    public int peek() {
        return peekAt(position);
    }

    public int peekAt(int index) {
        return index < end ? bytes[index] & 0xFF : END;
    }

    public boolean accept(int character) {
        if (peek() != character) {
            return false;
        }
        position++;
        return true;
    }

    /** Reads past a word, given in capitals, if it comes next in any letter case. */
    boolean acceptWord(String word) {
        for (int i = 0; i < word.length(); i++) {
            if ((peekAt(position + i) & ~LOWER_CASE_BIT) != word.charAt(i)) {
                return false;
            }
        }
        position += word.length();
        return true;
    }

    /** Returns the byte that follows the white space. */
    public int skipSpace() {
        int next = peek();
        while (isSpace(next)) {
            next = peekAt(++position);
        }
        return next;
    }

    /** Reads an x or a y. */
    public double readFinite() {
        int first = position;
        double value = readNumber();
        if (!Double.isFinite(value)) {
            throw errorAt(first, "a coordinate is NaN or infinite");
        }
        return value;
    }

    /** Reads a decimal number, or a word for NaN or infinity, to the value that {@link Double#parseDouble} gives. */
    double readNumber() {
        int first = position;
        int at = first;
        int next = peekAt(at);
        boolean negative = next == '-';
        if (negative || next == '+') {
            next = peekAt(++at);
        }
        long significand = 0;
        int digits = -at;
        for (; isDigit(next); next = peekAt(++at)) {
            significand = significand * 10 + (next - '0');
        }
        digits += at;
        int decimals = 0;
        if (next == '.') {
            decimals = - ++at;
            for (next = peekAt(at); isDigit(next); next = peekAt(++at)) {
                significand = significand * 10 + (next - '0');
            }
            decimals += at;
            digits += decimals;
        }
        position = at;
        if (digits == 0 || digits > EXACT_DIGITS || (next | LOWER_CASE_BIT) == 'e') {
            return readUncommonNumber(first, digits);
        }
        double value = (double) significand / POWERS_OF_TEN[decimals];
        return negative ? -value : value;
    }

    private double readUncommonNumber(int first, int digits) {
        if (digits == 0) {
            if (acceptWord("NAN") || acceptWord("INFINITY") || acceptWord("INF")) {
                return Double.NaN;
            }
            position = peek() == END ? end : first;
            throw expected("a number");
        }
        if (acceptWord("E")) {
            if (peek() == '-' || peek() == '+') {
                position++;
            }
            skipDigits("the digits of an exponent");
        }
        return JavaDoubleParser.parseDouble(bytes, first, position - first);
    }

    void skipDigits(String what) {
        if (!isDigit(peek())) {
            throw expected(what);
        }
        while (isDigit(peek())) {
            position++;
        }
    }

    public InvalidGeometryException expected(String what) {
        return errorAt(position, (position < end ? "expected " : "cut off, expected ") + what);
    }

    public InvalidGeometryException errorAt(int index, String reason) {
        return InvalidGeometryException.inText(reason, index - start, bytes, start, end);
    }

    public static boolean isSpace(int character) {
        return character == ' ' || (character >= '\t' && character <= '\r');
    }

    public static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }

    static boolean isLetter(int character) {
        int lower = character | LOWER_CASE_BIT;
        return lower >= 'a' && lower <= 'z';
    }
}
