package io.heapmap.benchmarks;

import com.google.common.collect.ImmutableList;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** One row of the report: what heapmap and a peer spent on the same work. Less is better. */
public record Comparison(String what, Unit unit, double ours, String peerName, double peer, Goal goal, double target) {
    static final List<String> HEADINGS = List.of("what", "ours", "peer", "ratio", "target", "met");

    public enum Unit {
        SECONDS(1e-9, "ns", "us", "ms", "s"),
        BYTES(1, "B", "kB", "MB", "GB"),
        COUNT(1, "");

        private final double smallest;
        private final ImmutableList<String> symbols;

        Unit(double smallest, String... symbols) {
            this.smallest = smallest;
            this.symbols = ImmutableList.copyOf(symbols);
        }

        String format(double amount) {
            double scaled = amount / smallest;
            int step = 0;
            for (; scaled >= 1000 && step < symbols.size() - 1; step++) {
                scaled /= 1000;
            }
            return (rounded(scaled) + " " + symbols.get(step)).strip();
        }
    }

    public enum Goal {
        /** The peer spends at least the target times what we do. */
        AT_LEAST,
        /** We spend at most the target times what the peer does. */
        AT_MOST,
        NONE
    }

    public static Comparison seconds(String what, double ours, String peerName, double peer) {
        return new Comparison(what, Unit.SECONDS, ours, peerName, peer, Goal.NONE, 0);
    }

    public static Comparison bytes(String what, double ours, String peerName, double peer) {
        return new Comparison(what, Unit.BYTES, ours, peerName, peer, Goal.NONE, 0);
    }

    public static Comparison count(String what, double ours, String peerName, double peer) {
        return new Comparison(what, Unit.COUNT, ours, peerName, peer, Goal.NONE, 0);
    }

    public Comparison atLeast(double timesBetter) {
        return new Comparison(what, unit, ours, peerName, peer, Goal.AT_LEAST, timesBetter);
    }

    public Comparison atMost(double timesThePeer) {
        return new Comparison(what, unit, ours, peerName, peer, Goal.AT_MOST, timesThePeer);
    }

    List<String> cells() {
        double ratio = goal == Goal.AT_MOST ? ours / peer : peer / ours;
        String meaning = goal == Goal.AT_MOST ? "x the peer" : "x better";
        boolean met = goal == Goal.AT_MOST ? ours <= target * peer : peer >= target * ours;
        return List.of(
                what,
                unit.format(ours),
                unit.format(peer) + " (" + peerName + ")",
                Double.isFinite(ratio) ? rounded(ratio) + meaning : "-",
                goal == Goal.NONE ? "" : (goal == Goal.AT_MOST ? "<= " : ">= ") + rounded(target) + "x",
                goal == Goal.NONE ? "" : met ? "yes" : "NO");
    }

    private static String rounded(double value) {
        return new BigDecimal(value)
                .round(new MathContext(3))
                .stripTrailingZeros()
                .toPlainString();
    }
}
