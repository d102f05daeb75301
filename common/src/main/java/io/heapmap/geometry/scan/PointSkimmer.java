package io.heapmap.geometry.scan;

import io.heapmap.geometry.Bounds;

/** The fast path for a value that is one point with short numbers, as in {@code POINT (-12.5 7.25)}. */
final class PointSkimmer {
    private static final long SPACED = PackedText.of("POINT (");
    private static final long TIGHT = PackedText.of("POINT(");

    /** Leaves room for the two words of y, its decimal point and the bracket. */
    private static final int MIN_LENGTH = 2 * Long.BYTES + 2;

    private PointSkimmer() {}

    /** The bytes of the type and bracket that a word starts with; 0 if it is no point's in the usual spelling. */
    static int openingLength(long word) {
        return (word & PackedText.mask(7)) == SPACED ? 7 : (word & PackedText.mask(6)) == TIGHT ? 6 : 0;
    }

    /** Sets the bounds and returns true, or leaves the value to the general scanner. */
    static boolean skim(byte[] bytes, int start, int end, Bounds bounds) {
        int opening = end - start < MIN_LENGTH ? 0 : openingLength(PackedText.at(bytes, start));
        if (opening == 0) {
            return false;
        }
        // Signs and lengths are hard to predict, so they enter by arithmetic and not by branches.
        int minusX = isMinus(bytes[start + opening]);
        long wholeX = PackedText.at(bytes, start + opening + minusX);
        int digitsX = PackedText.digitCount(wholeX);
        int pointX = start + opening + minusX + digitsX;
        long decimalsX = word(bytes, pointX + 1, end);
        int space = pointX + 1 + PackedText.digitCount(decimalsX);

        // Read from the end, y need not wait for x.
        long decimalsY = PackedText.at(bytes, end - 1 - Long.BYTES);
        int placesY = PackedText.lastDigitCount(decimalsY);
        int pointY = end - 2 - placesY;
        long wholeY = PackedText.at(bytes, pointY - Long.BYTES);
        int digitsY = PackedText.lastDigitCount(wholeY);
        if (digitsX % Long.BYTES == 0 || digitsY % Long.BYTES == 0 || placesY == 0) {
            return false;
        }
        int minusY = isMinus(bytes[pointY - digitsY - 1]);
        if (space != pointY - digitsY - 1 - minusY
                || bytes[pointX] != '.'
                || bytes[space] != ' '
                || bytes[pointY] != '.'
                || bytes[end - 1] != ')') {
            return false;
        }
        bounds.setPoint(
                PackedText.decimal(PackedText.whole(wholeX, digitsX), decimalsX) * (1 - 2 * minusX),
                PackedText.decimal(
                                PackedText.whole(PackedText.last(wholeY, digitsY), digitsY),
                                PackedText.last(decimalsY, placesY))
                        * (1 - 2 * minusY));
        return true;
    }

    private static int isMinus(byte character) {
        return (((character ^ '-') & 0xFF) - 1) >>> 31;
    }

    /** The word at an index before the end, with zeros past that. */
    private static long word(byte[] bytes, int index, int end) {
        int over = index - (end - Long.BYTES);
        over &= ~(over >> 31);
        return PackedText.at(bytes, index - over) >>> (Byte.SIZE * over);
    }
}
