package io.heapmap.geometry.scan;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Works on eight bytes of text at once. A word is a long that holds them, the first lowest. */
final class PackedText {
    static final long ZEROS = 0x3030303030303030L;
    /** Added to the values of digits, this sets the high bit of a byte above 9. */
    static final long PAST_NINE = 0x7676767676767676L;

    static final long HIGH_BITS = 0x8080808080808080L;

    private static final long EIGHT_DECIMALS = 100_000_000;
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private PackedText() {}

    static long at(byte[] bytes, int index) {
        return (long) LONGS.get(bytes, index);
    }

    /** Up to eight ASCII characters, and zeros after them. */
    static long of(String text) {
        return at(Arrays.copyOf(text.getBytes(US_ASCII), Long.BYTES), 0);
    }

    /** Selects the first one to eight bytes. */
    static long mask(int count) {
        return -1L >>> (Long.SIZE - Byte.SIZE * count);
    }

    /** How many digits the word starts with. */
    static int digitCount(long word) {
        return Long.numberOfTrailingZeros(nonDigits(word)) >>> 3;
    }

    /** How many digits the word ends with; perhaps too few after a byte that is not ASCII. */
    static int lastDigitCount(long word) {
        return Long.numberOfLeadingZeros(nonDigits(word)) >>> 3;
    }

    /** The last one to eight bytes, as a word that starts with them. */
    static long last(long word, int count) {
        return word >>> (Long.SIZE - Byte.SIZE * count);
    }

    /** The values of the digits that the word starts with, and zeros after them. */
    static long digitValues(long word) {
        return (word ^ ZEROS) & ((Long.lowestOneBit(nonDigits(word)) >>> 7) - 1);
    }

    /** The number that the word's first one to eight digits spell. */
    static long whole(long word, int digitCount) {
        return number((word ^ ZEROS) << (Long.SIZE - Byte.SIZE * digitCount));
    }

    /**
     * A whole part of at most seven digits, plus the decimals that a word starts with. Fifteen digits make an exact
     * double, so the one division rounds as {@link Double#parseDouble} does.
     */
    static double decimal(long whole, long decimals) {
        return (double) (whole * EIGHT_DECIMALS + number(digitValues(decimals))) / EIGHT_DECIMALS;
    }

    /** Reads eight digit values as one number, by joining them in twos, fours and then all. */
    private static long number(long values) {
        long twos = ((values * ((10 << 8) + 1)) >>> 8) & 0x00FF00FF00FF00FFL;
        long fours = ((twos * ((100 << 16) + 1)) >>> 16) & 0x0000FFFF0000FFFFL;
        return (fours * ((10_000L << 32) + 1)) >>> 32;
    }

    /** The lowest bit set is the high bit of the first byte that is no digit. */
    private static long nonDigits(long word) {
        long values = word ^ ZEROS;
        return ((values + PAST_NINE) | values) & HIGH_BITS;
    }
}
