package io.heapmap.benchmarks.mapfile;

import java.nio.charset.StandardCharsets;
import java.util.Random;
import org.apache.hadoop.io.Text;

/** Made-up records. Keys have 15 letters and sort by their number; only the even numbers are ever stored. */
final class Users {
    private static final String PREFIX = "user-";
    private static final int DIGITS = 10;
    private static final int VALUE_STARTS = 1 << 16;

    private final byte[] key = (PREFIX + "0".repeat(DIGITS)).getBytes(StandardCharsets.US_ASCII);
    private final byte[] letters;
    private final int valueBytes;
    private final Text keyText = new Text();
    private final Text valueText = new Text();

    Users(int valueBytes) {
        this.valueBytes = valueBytes;
        this.letters = new byte[VALUE_STARTS + valueBytes];
        Random random = new Random(1);
        for (int i = 0; i < letters.length; i++) {
            letters[i] = (byte) ('a' + random.nextInt(26));
        }
    }

    /** The key of a record, in an object that the next call reuses. */
    Text key(long record) {
        return numbered(2 * record);
    }

    /** A key that lies between those of this record and the next. */
    Text absentKey(long record) {
        return numbered(2 * record + 1);
    }

    Text value(long record) {
        valueText.set(letters, (int) (record % VALUE_STARTS), valueBytes);
        return valueText;
    }

    private Text numbered(long number) {
        long rest = number;
        for (int i = key.length - 1; i >= PREFIX.length(); i--, rest /= 10) {
            key[i] = (byte) ('0' + rest % 10);
        }
        keyText.set(key);
        return keyText;
    }
}
