package io.heapmap.mapfile.write;

import com.google.common.math.LongMath;
import io.heapmap.mapfile.sequence.ByteSpan;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.RoundingMode;
import org.apache.hadoop.util.hash.Hash;
import org.apache.hadoop.util.hash.MurmurHash;

/**
 * Writes Hadoop's DynamicBloomFilter for a known number of keys. That class holds all its rows, twice while writing
 * them; this one holds a single row, as it will be stored.
 */
final class BloomFilterWriter {
    /** With the default error rate, a row of this many keys takes 23 MB. */
    static final int MAX_KEYS_PER_ROW = 16_000_000;

    private static final int VERSION = -1;
    /** In a shorter row, chance alone moves the error rate far from the one asked for. */
    private static final int MIN_BITS = 64;

    private final DataOutputStream out;
    private final MurmurHash hash = new MurmurHash();
    private final int keysPerRow;
    private final int hashCount;
    private final int bitsPerRow;

    private byte[] row;
    private int keysInRow;

    BloomFilterWriter(OutputStream out, long keys, double errorRate) throws IOException {
        this(out, keys, errorRate, MAX_KEYS_PER_ROW);
    }

    BloomFilterWriter(OutputStream out, long keys, double errorRate, int maxKeysPerRow) throws IOException {
        this.out = new DataOutputStream(out);
        int rows = Math.toIntExact(Math.max(1, LongMath.divide(keys, maxKeysPerRow, RoundingMode.CEILING)));
        this.keysPerRow = (int) Math.max(1, LongMath.divide(keys, rows, RoundingMode.CEILING));
        // A key is let through if any row admits it, so the rows share the error rate.
        double rowErrorRate = errorRate / rows;
        this.hashCount = hashCount(rowErrorRate);
        this.bitsPerRow = (int) Math.max(MIN_BITS, Math.ceil(keysPerRow * bitsPerKey(rowErrorRate)));
        this.row = newRow();
        writeShape();
        this.out.writeInt(keysPerRow);
        this.out.writeInt((int) (keys - (rows - 1L) * keysPerRow));
        this.out.writeInt(rows);
    }

    static long memoryBytes(long keys, double errorRate) {
        return (long) (Math.min(keys, MAX_KEYS_PER_ROW) * bitsPerKey(errorRate) / Byte.SIZE);
    }

    void add(ByteSpan storedKey) throws IOException {
        if (keysInRow == keysPerRow) {
            finishRow();
            row = newRow();
        }
        int seed = 0;
        for (int i = 0; i < hashCount; i++) {
            seed = hash.hash(storedKey.array(), storedKey.offset(), storedKey.length(), seed);
            int bit = Math.abs(seed % bitsPerRow);
            row[bit >>> 3] |= (byte) (1 << (bit & 7));
        }
        keysInRow++;
    }

    /** Writes the last row, once all the keys that were announced have been added. */
    void finish() throws IOException {
        finishRow();
        out.flush();
    }

    private void finishRow() throws IOException {
        writeShape();
        out.write(row);
        keysInRow = 0;
    }

    private byte[] newRow() {
        return new byte[(bitsPerRow + 7) / Byte.SIZE];
    }

    private void writeShape() throws IOException {
        out.writeInt(VERSION);
        out.writeInt(hashCount);
        out.writeByte(Hash.MURMUR_HASH);
        out.writeInt(bitsPerRow);
    }

    /** Two thirds of the count that needs the fewest bits: 6% more of them, and Hadoop's five at the default rate. */
    private static int hashCount(double errorRate) {
        return (int) Math.max(1, Math.round(-Math.log(errorRate) / Math.log(2) * 2 / 3));
    }

    private static double bitsPerKey(double errorRate) {
        int hashes = hashCount(errorRate);
        return -hashes / Math.log(1 - Math.pow(errorRate, 1.0 / hashes));
    }
}
