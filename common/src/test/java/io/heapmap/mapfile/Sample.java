package io.heapmap.mapfile;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import io.heapmap.mapfile.sequence.WritableType;
import io.heapmap.table.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.ByteWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.MD5Hash;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.ShortWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.UTF8;
import org.apache.hadoop.io.VIntWritable;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;

/**
 * One value as Hadoop holds it, and as {@link Queries} should return it.
 *
 * @param cell a Long, a Double, or bytes as a String
 */
public record Sample(WritableComparable<?> writable, Object cell) {
    /** U+FF21 sorts before the emoji in UTF-8, and after it as a String. */
    private static final List<String> LETTERS = List.of("a", "b", "z", "?", " ", "\0", "é", "\uFF21", "\uD83D\uDE00");

    private static final double[] EDGE_REALS = {
        0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Float.MIN_VALUE, -Float.MAX_VALUE
    };

    @SuppressWarnings("deprecation")
    public static Sample random(WritableType type, Random random) {
        long number = random.nextLong() >> random.nextInt(Long.SIZE);
        double real = random.nextInt(10) == 0 ? EDGE_REALS[random.nextInt(EDGE_REALS.length)] : number / 8.0;
        String text = Stream.generate(() -> LETTERS.get(random.nextInt(LETTERS.size())))
                .limit(random.nextInt(50) == 0 ? 150 : random.nextInt(7))
                .collect(Collectors.joining());
        byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
        byte[] digest = MD5Hash.digest(utf8).getDigest();
        return switch (type) {
            case TEXT -> of(new Text(text), utf8);
            case UTF8 -> of(new UTF8(text), utf8);
            case LONG -> new Sample(new LongWritable(number), number);
            case VARIABLE_LONG -> new Sample(new VLongWritable(number), number);
            case INT -> new Sample(new IntWritable((int) number), (long) (int) number);
            case VARIABLE_INT -> new Sample(new VIntWritable((int) number), (long) (int) number);
            case SHORT -> new Sample(new ShortWritable((short) number), (long) (short) number);
            case BYTE -> new Sample(new ByteWritable((byte) number), (long) (byte) number);
            case DOUBLE -> new Sample(new DoubleWritable(real), real);
            case FLOAT -> new Sample(new FloatWritable((float) real), (double) (float) real);
            case BOOLEAN -> new Sample(new BooleanWritable(number < 0), number < 0 ? 1L : 0L);
            case BYTES -> of(new BytesWritable(utf8), utf8);
            case MD5 -> of(new MD5Hash(digest), digest);
            case NULL -> of(NullWritable.get(), new byte[0]);
            case OTHER -> {
                // A class of Hadoop's that has no SQL type, and whose order is not that of its bytes.
                var id = new org.apache.hadoop.mapreduce.JobID(Long.toString(number % 100), (int) number);
                yield of(id, serialized(id));
            }
        };
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    public static int compareAsHadoop(Sample first, Sample second) {
        return ((Comparable) first.writable).compareTo(second.writable);
    }

    static byte[] serialized(Writable writable) {
        ByteArrayDataOutput out = ByteStreams.newDataOutput();
        try {
            writable.write(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    public Value value() {
        if (cell instanceof String bytes) {
            return Value.of(bytes.getBytes(StandardCharsets.ISO_8859_1));
        }
        return cell instanceof Double real ? Value.of(real.doubleValue()) : Value.of(((Long) cell).longValue());
    }

    private static Sample of(WritableComparable<?> writable, byte[] bytes) {
        return new Sample(writable, new String(bytes, StandardCharsets.ISO_8859_1));
    }
}
