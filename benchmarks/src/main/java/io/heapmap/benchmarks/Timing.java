package io.heapmap.benchmarks;

import java.util.Arrays;

/** Times work that is too long or too stateful for JMH. */
public final class Timing {
    public interface Task {
        void run() throws Exception;
    }

    private Timing() {}

    public static double seconds(Task task) throws Exception {
        long start = System.nanoTime();
        task.run();
        return (System.nanoTime() - start) / 1e9;
    }

    /** The least time of the runs, since the compiler's warm-up and other processes only ever add to it. */
    public static double best(int runs, Task task) throws Exception {
        return bestInTurns(runs, task)[0];
    }

    /** As {@link #best} for each task. They take turns, so that a busy spell of the machine hits them alike. */
    public static double[] bestInTurns(int runs, Task... tasks) throws Exception {
        double[] best = new double[tasks.length];
        Arrays.fill(best, Double.POSITIVE_INFINITY);
        for (int run = 0; run < runs; run++) {
            for (int i = 0; i < tasks.length; i++) {
                best[i] = Math.min(best[i], seconds(tasks[i]));
            }
        }
        return best;
    }
}
