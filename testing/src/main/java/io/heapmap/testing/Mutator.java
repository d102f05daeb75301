package io.heapmap.testing;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;

/** Damages sound inputs at random, the same way on every run, to feed a parser. */
public final class Mutator {
    private static final int MAX_EDITS = 4;
    private static final int MAX_SPAN = 24;
    private static final int SHOWN_BYTES = 2000;
    /** Lengths, counts and doubles that parsers get wrong, in either byte order. */
    private static final List<byte[]> EDGE_VALUES = List.of(
                    "00000000",
                    "ffffffff",
                    "7fffffff",
                    "ffffff7f",
                    "80000000",
                    "00000080",
                    "7ff0",
                    "f07f",
                    "f87f",
                    "8c7fffffff")
            .stream()
            .map(HexFormat.of()::parseHex)
            .toList();

    private final List<byte[]> samples;
    private final Random random;

    /** Takes one input, and fails by throwing. It must catch the parser's own error itself. */
    public interface Target {
        void accept(byte[] input) throws Exception;
    }

    public Mutator(long seed, List<byte[]> samples) {
        this.samples = List.copyOf(samples);
        this.random = new Random(seed);
    }

    /** Feeds the target {@code quickCount} inputs, or as many as {@code -Dheapmap.fuzz.inputs} says. */
    public void fuzz(int quickCount, Target target) {
        int count = Integer.getInteger("heapmap.fuzz.inputs", quickCount);
        for (int i = 0; i < count; i++) {
            byte[] input = next();
            try {
                target.accept(input);
            } catch (Exception | AssertionError | VirtualMachineError e) {
                String hex = HexFormat.of().formatHex(input, 0, Math.min(input.length, SHOWN_BYTES));
                throw new AssertionError("Input " + i + " of " + input.length + " bytes failed: " + hex, e);
            }
        }
    }

    public byte[] next() {
        byte[] input = pick(samples);
        for (int edits = 1 + random.nextInt(1 + random.nextInt(MAX_EDITS)); edits > 0; edits--) {
            input = edit(input);
        }
        return input;
    }

    private byte[] edit(byte[] input) {
        int at = random.nextInt(input.length + 1);
        return switch (random.nextInt(9)) {
            case 0 -> Arrays.copyOf(input, at);
            case 1 -> splice(input, at, spanLength(), new byte[0]);
            case 2 -> splice(input, at, 0, borrowedSpan());
            case 3 -> overwrite(input, at, borrowedSpan());
            case 4 -> overwrite(input, at, pick(EDGE_VALUES));
            case 5 -> overwrite(input, at, new byte[] {(byte) random.nextInt(256)});
            case 6 -> overwrite(input, at, new byte[spanLength()]);
            case 7 -> splice(input, at, 0, new byte[] {(byte) (' ' + random.nextInt('~' - ' '))});
            default ->
                at == input.length
                        ? input.clone()
                        : overwrite(input, at, new byte[] {(byte) (input[at] ^ (1 << random.nextInt(8)))});
        };
    }

    private byte[] borrowedSpan() {
        byte[] sample = pick(samples);
        int from = random.nextInt(sample.length + 1);
        return Arrays.copyOfRange(sample, from, Math.min(sample.length, from + spanLength()));
    }

    private int spanLength() {
        return 1 + random.nextInt(1 + random.nextInt(MAX_SPAN));
    }

    private byte[] pick(List<byte[]> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static byte[] overwrite(byte[] input, int at, byte[] replacement) {
        return splice(input, at, replacement.length, replacement);
    }

    private static byte[] splice(byte[] input, int at, int removed, byte[] inserted) {
        int tail = Math.max(0, input.length - at - removed);
        byte[] output = Arrays.copyOf(input, at + inserted.length + tail);
        System.arraycopy(inserted, 0, output, at, inserted.length);
        System.arraycopy(input, input.length - tail, output, at + inserted.length, tail);
        return output;
    }
}
