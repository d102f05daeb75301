package io.heapmap.mapfile;

import io.heapmap.HeapmapException;
import io.heapmap.mapfile.sequence.ByteSpan;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.hadoop.util.hash.Hash;

/** Hadoop's DynamicBloomFilter, probed in the bytes of its file and never unpacked. Immutable. */
final class StoredBloomFilter {
    private static final int VERSION = -1;
    private static final int MAX_HASHES = 64;
    private static final int SHORTEST_FILE_BYTES = 29;

    private final byte[] file;
    private final Hash hash;
    private final int hashCount;
    private final int bitsPerRow;
    private final int firstBits;
    private final int rowBytes;
    private final long keyCount;

    private StoredBloomFilter(byte[] file) {
        this.file = file;
        check(file.length >= SHORTEST_FILE_BYTES, "it is cut short");
        ByteBuffer in = ByteBuffer.wrap(file);
        // The oldest files have no version, and start with the number of hashes.
        int first = in.getInt();
        check(first > 0 || first == VERSION, "its version is unknown");
        this.hashCount = first > 0 ? first : in.getInt();
        this.hash = Hash.getInstance(first > 0 ? Hash.JENKINS_HASH : in.get());
        this.bitsPerRow = in.getInt();
        check(hash != null && hashCount > 0 && hashCount <= MAX_HASHES && bitsPerRow > 0, "its header is damaged");
        int shapeBytes = in.position();
        int keysPerRow = in.getInt();
        int keysInLastRow = in.getInt();
        int rows = in.getInt();
        check(rows > 0 && keysInLastRow >= 0 && keysInLastRow <= keysPerRow, "its header is damaged");
        this.keyCount = (rows - 1L) * keysPerRow + keysInLastRow;
        this.rowBytes = shapeBytes + (int) ((bitsPerRow + 7L) / 8);
        this.firstBits = in.position() + shapeBytes;
        check((long) rows * rowBytes == in.remaining(), "its length is not what its header says");
        for (int row = in.position(); row < file.length; row += rowBytes) {
            check(Arrays.equals(file, 0, shapeBytes, file, row, row + shapeBytes), "a row's header is damaged");
        }
    }

    static StoredBloomFilter read(DataInputStream in, int length) throws IOException {
        byte[] file = new byte[length];
        in.readFully(file);
        return new StoredBloomFilter(file);
    }

    /** How many keys were added, repeats included. */
    long keyCount() {
        return keyCount;
    }

    long memoryBytes() {
        return file.length;
    }

    Probe newProbe() {
        return new Probe();
    }

    private static void check(boolean sound, String fault) {
        if (!sound) {
            throw HeapmapException.badData(fault);
        }
    }

    /** One thread's means of asking the filter. */
    final class Probe {
        private final int[] bits = new int[hashCount];
        private final ByteSpan copy = new ByteSpan();

        /** Hashes only as far as some row needs, which for most absent keys is once or twice. */
        boolean mayContain(ByteSpan storedKey) {
            ByteSpan key = storedKey;
            if (key.offset() != 0) {
                copy.copyFrom(storedKey);
                key = copy;
            }
            int hashed = 0;
            int seed = 0;
            for (int row = firstBits; row < file.length; row += rowBytes) {
                int set = 0;
                for (; set < hashCount; set++) {
                    if (set == hashed) {
                        seed = hash.hash(key.array(), key.length(), seed);
                        bits[hashed++] = Math.abs(seed % bitsPerRow);
                    }
                    if ((file[row + (bits[set] >>> 3)] & 1 << (bits[set] & 7)) == 0) {
                        break;
                    }
                }
                if (set == hashCount) {
                    return true;
                }
            }
            return false;
        }
    }
}
