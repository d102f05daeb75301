package io.heapmap.geometry.scan;

import io.heapmap.geometry.Bounds;

/** The fast path for a value that is one point with short numbers, as in {@code POINT (-12.5 7.25)}. */
final class PointSkimmer {
    private static final long SPACED = PackedText.of("POINT (");
    private static final long TIGHT = PackedText.of("POINT(");

    private PointSkimmer() {}

    /** The bytes of the type and bracket that a word starts with; 0 if it is no point's in the usual spelling. */
    static int openingLength(long word) {
        return (word & PackedText.mask(7)) == SPACED ? 7 : (word & PackedText.mask(6)) == TIGHT ? 6 : 0;
    }

    /** Sets the bounds and returns true, or leaves the value to the general scanner. */
    static boolean skim(byte[] bytes, int start, int end, Bounds bounds) {
        int opening = end - start < 2 * Long.BYTES ? 0 : openingLength(PackedText.at(bytes, start));
        if (opening == 0) {
            return false;
        }
        // Signs and lengths are hard to predict, so they enter by arithmetic and not by branches.
        int minusX = isMinus(bytes[start + opening]);
        int startX = start + opening + minusX;
        long wholeX = PackedText.at(bytes, startX);
        int digitsX = PackedText.digitCount(wholeX);
        int pointX = startX + digitsX;
        long decimalsX = word(bytes, pointX + 1, end);
        int space = pointX + 1 + PackedText.digitCount(decimalsX);
        if (space + 2 >= end) {
            return false;
        }
        int minusY = isMinus(bytes[space + 1]);
        int startY = space + 1 + minusY;
        long wholeY = word(bytes, startY, end);
        int digitsY = PackedText.digitCount(wholeY);
        int pointY = startY + digitsY;
        long decimalsY = word(bytes, pointY + 1, end);
        if (pointY + 2 + PackedText.digitCount(decimalsY) != end
                || digitsX % Long.BYTES == 0
                || digitsY % Long.BYTES == 0
                || bytes[pointX] != '.'
                || bytes[space] != ' '
                || bytes[pointY] != '.'
                || bytes[end - 1] != ')') {
            return false;
        }
        bounds.setPoint(
                PackedText.decimal(PackedText.whole(wholeX, digitsX), decimalsX) * (1 - 2 * minusX),
                PackedText.decimal(PackedText.whole(wholeY, digitsY), decimalsY) * (1 - 2 * minusY));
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
