package io.heapmap.geometry.scan;

import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/**
 * Skims a run of vertices in which each axis keeps its sign and its count of whole digits. Such numbers sort as their
 * text does. It goes over a stretch in several short loops, none of which waits for the length of a number.
 */
final class VectorRunSkimmer {
    /** What is left of a value must be at least so long. */
    static final int MIN_BYTES = 320;

    private static final VectorSpecies<Byte> WIDE = ByteVector.SPECIES_256;
    private static final VectorSpecies<Byte> NUMBER = ByteVector.SPECIES_128;
    private static final VectorSpecies<Long> TWO_VERTICES = LongVector.SPECIES_256;

    private static final VectorShuffle<Long> OTHER_VERTEX = VectorShuffle.fromValues(TWO_VERTICES, 2, 3, 0, 1);

    /** The bytes that reading a vertex may look at, from its comma. */
    private static final int VERTEX_REACH = WIDE.length() + NUMBER.length();

    /** The bytes whose commas one long marks. */
    private static final int WINDOW = Long.SIZE;

    /** A stretch that ends early wastes the search for its commas, so the first is short. */
    private static final int FIRST_VERTICES = 16;

    private static final int MAX_VERTICES = 256;

    private final IntConsumer outermost;

    // Most scanners never meet a run, so these are made on first use.
    private int[] commas;
    private long[] keys;
    private long[] outermostKeys;

    /** @param outermost is told where each vertex starts that may have the least or greatest x or y */
    VectorRunSkimmer(IntConsumer outermost) {
        this.outermost = outermost;
    }

    /** Takes the run after the comma before {@code start}, if there is one, and returns the index after its last comma. */
    int skim(byte[] bytes, int start, int end) {
        if (keys == null) {
            commas = new int[MAX_VERTICES + WINDOW];
            keys = new long[2 * commas.length];
            outermostKeys = new long[keys.length / Long.SIZE];
        }
        Form x = Form.at(bytes, start - 1, Form.OF_X);
        Form y = Form.at(bytes, space(bytes, start - 1), Form.OF_Y);
        int comma = start - 1;
        for (int wanted = FIRST_VERTICES; ; wanted = Math.min(4 * wanted, MAX_VERTICES)) {
            int found = findCommas(bytes, comma, end, wanted);
            int vertices = readKeys(bytes, found - 1, x, y);
            // The vertex that closes a list has the form too.
            vertices -= vertices > 0 && bytes[commas[vertices] - 1] == ')' ? 1 : 0;
            // The forms have checked what comes before the decimals, so any other mark is among them.
            if (vertices < 2 || countMarks(bytes, comma, commas[vertices]) != vertices * (x.marks + y.marks)) {
                return comma + 1;
            }
            offerOutermost(vertices, x.delimiterLength);
            comma = commas[vertices];
            if (vertices < wanted - 1) {
                return comma + 1;
            }
        }
    }

    private int findCommas(byte[] bytes, int from, int end, int wanted) {
        int[] found = commas;
        int last = Math.min(end, bytes.length - VERTEX_REACH) - WINDOW;
        int count = 0;
        for (int at = from; count < wanted && at <= last; at += WINDOW) {
            long first = commaBits(bytes, at) | (commaBits(bytes, at + WIDE.length()) << WIDE.length());
            long second = first & (first - 1);
            long third = second & (second - 1);
            long fourth = third & (third - 1);
            // Writing a few too many is cheaper than a branch on their number.
            found[count] = at + Long.numberOfTrailingZeros(first);
            found[count + 1] = at + Long.numberOfTrailingZeros(second);
            found[count + 2] = at + Long.numberOfTrailingZeros(third);
            found[count + 3] = at + Long.numberOfTrailingZeros(fourth);
            int next = count + 4;
            for (long rest = fourth & (fourth - 1); rest != 0; rest &= rest - 1) {
                found[next++] = at + Long.numberOfTrailingZeros(rest);
            }
            count += Long.bitCount(first);
        }
        return count;
    }

    private static long commaBits(byte[] bytes, int at) {
        return ByteVector.fromArray(WIDE, bytes, at).eq((byte) ',').toLong();
    }

    /** Where x ends, which is the first byte below the minus sign, past the comma and any space after it. */
    private static int space(byte[] bytes, int comma) {
        int below =
                (int) ByteVector.fromArray(WIDE, bytes, comma).lt((byte) '-').toLong();
        return comma + Integer.numberOfTrailingZeros(below & ~0b11);
    }

    /** Keeps the first eight digits of each number as a long that sorts as they do, up to a vertex of another form. */
    private int readKeys(byte[] bytes, int found, Form x, Form y) {
        int[] starts = commas;
        long[] read = keys;
        ByteVector biasX = ByteVector.fromArray(NUMBER, x.bias, 0);
        ByteVector biasY = ByteVector.fromArray(NUMBER, y.bias, 0);
        ByteVector limitX = ByteVector.fromArray(NUMBER, x.limit, 0);
        ByteVector limitY = ByteVector.fromArray(NUMBER, y.limit, 0);
        ByteVector digitsX = ByteVector.fromArray(NUMBER, x.digits, 0);
        ByteVector digitsY = ByteVector.fromArray(NUMBER, y.digits, 0);
        int vertex = 0;
        for (; vertex < found; vertex++) {
            ByteVector textX = ByteVector.fromArray(NUMBER, bytes, starts[vertex]);
            ByteVector textY = ByteVector.fromArray(NUMBER, bytes, space(bytes, starts[vertex]));
            if (limitX.lt(textX.add(biasX)).or(limitY.lt(textY.add(biasY))).toLong() != 0) {
                break;
            }
            // Each writes two longs, of which the next overwrites the second.
            digitsX.selectFrom(textX).reinterpretAsLongs().intoArray(read, 2 * vertex);
            digitsY.selectFrom(textY).reinterpretAsLongs().intoArray(read, 2 * vertex + 1);
        }
        return vertex;
    }

    /** A mark is any byte but a digit. */
    private static int countMarks(byte[] bytes, int from, int to) {
        int count = 0;
        int at = from;
        for (; at < to - WIDE.length(); at += WIDE.length()) {
            count += Long.bitCount(markBits(bytes, at));
        }
        int back = Math.min(at, WIDE.length() - (to - at));
        return count + Long.bitCount((markBits(bytes, at - back) >>> back) & ((1L << (to - at)) - 1));
    }

    private static long markBits(byte[] bytes, int at) {
        return ByteVector.fromArray(WIDE, bytes, at)
                .add((byte) (Byte.MIN_VALUE - '0'))
                .compare(VectorOperators.GT, (byte) (Byte.MIN_VALUE + 9))
                .toLong();
    }

    private void offerOutermost(int vertices, int delimiterLength) {
        markOutermost(2 * vertices);
        for (int group = 0; group < 2 * vertices; group += Long.SIZE) {
            for (long bits = outermostKeys[group / Long.SIZE]; bits != 0; bits &= bits - 1) {
                int vertex = (group + Long.numberOfTrailingZeros(bits)) / 2;
                if (vertex < vertices) {
                    outermost.accept(commas[vertex] + delimiterLength);
                }
            }
        }
    }

    /** Sets a bit for each key that is the least or greatest of its axis. Later digits may part those that tie. */
    private void markOutermost(int numbers) {
        long[] read = keys;
        int last = numbers - TWO_VERTICES.length();
        LongVector least = LongVector.fromArray(TWO_VERTICES, read, last);
        LongVector greatest = least;
        for (int number = 0; number < last; number += TWO_VERTICES.length()) {
            LongVector next = LongVector.fromArray(TWO_VERTICES, read, number);
            least = least.min(next);
            greatest = greatest.max(next);
        }
        LongVector lows = least.min(least.rearrange(OTHER_VERTEX));
        LongVector highs = greatest.max(greatest.rearrange(OTHER_VERTEX));
        long[] marked = outermostKeys;
        long bits = 0;
        for (int number = 0; number < numbers; number += TWO_VERTICES.length()) {
            LongVector next = LongVector.fromArray(TWO_VERTICES, read, number);
            bits = (number % Long.SIZE == 0 ? 0 : bits)
                    | (next.eq(lows).or(next.eq(highs)).toLong() << number);
            marked[number / Long.SIZE] = bits;
        }
    }

    /** How a number looks from its delimiter to its decimal point, as in {@code ", -00."}. */
    private static final class Form {
        static final Form[] OF_X = all(",", ", ");
        static final Form[] OF_Y = all(" ", " ");

        final int delimiterLength;
        final int marks;

        // Text has the form if no byte of it, plus the bias, is above the limit.
        final byte[] bias = new byte[NUMBER.length()];
        final byte[] limit = new byte[NUMBER.length()];

        /** Where the first eight digits lie, the last first, once for each long of a vector. */
        final byte[] digits = new byte[NUMBER.length()];

        private Form(String delimiter, boolean negative, int wholeDigits) {
            String prefix = delimiter + (negative ? "-" : "");
            String head = prefix + "0".repeat(wholeDigits) + ".";
            Arrays.fill(limit, Byte.MAX_VALUE);
            for (int i = 0; i < head.length(); i++) {
                bias[i] = (byte) (Byte.MIN_VALUE - head.charAt(i));
                limit[i] = (byte) (Byte.MIN_VALUE + (head.charAt(i) == '0' ? 9 : 0));
            }
            for (int i = 0; i < digits.length; i++) {
                int digit = Long.BYTES - 1 - i % Long.BYTES;
                digits[i] = (byte) (prefix.length() + digit + (digit < wholeDigits ? 0 : 1));
            }
            delimiterLength = delimiter.length();
            marks = prefix.length() + 1;
        }

        private static Form[] all(String tight, String spaced) {
            return IntStream.range(0, 4 * Long.BYTES)
                    .mapToObj(i -> new Form(i % 2 == 0 ? tight : spaced, i / 2 % 2 == 1, i / 4 + 1))
                    .toArray(Form[]::new);
        }

        /** The form that the number after a delimiter has, if it has any. */
        static Form at(byte[] bytes, int delimiter, Form[] forms) {
            int spaced = bytes[delimiter + 1] == ' ' ? 1 : 0;
            int negative = bytes[delimiter + 1 + spaced] == '-' ? 1 : 0;
            int wholeDigits = PackedText.digitCount(PackedText.at(bytes, delimiter + 1 + spaced + negative));
            return forms[4 * Math.max(0, wholeDigits - 1) + 2 * negative + spaced];
        }
    }
}
