package io.heapmap.launcher;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/**
 * A clean-up that runs however this JVM ends. SIGKILL runs no shutdown hook, so a shell waits on a pipe from this JVM and
 * runs a command when the pipe closes.
 */
final class ExitGuard {
    private static final Deque<ExitGuard> PENDING = new ConcurrentLinkedDeque<>();
    private static volatile boolean exiting;

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(ExitGuard::runAll));
    }

    private final Process shell;
    private final Runnable cleanUp;
    private boolean done;

    /**
     * @param cleanUp what to do while this JVM lives
     * @param command what does the same after it, with {@code argument} as {@code $1}
     */
    ExitGuard(Runnable cleanUp, String command, String argument) {
        this.cleanUp = cleanUp;
        try {
            shell = new ProcessBuilder("sh", "-c", "trap '' INT TERM HUP; read -r _; " + command, "sh", argument)
                    .redirectOutput(Redirect.DISCARD)
                    .redirectError(Redirect.DISCARD)
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        PENDING.push(this);
    }

    static boolean exiting() {
        return exiting;
    }

    /** Cleans up now, once. */
    synchronized void run() {
        if (done) {
            return;
        }
        done = true;
        cleanUp.run();
        shell.destroyForcibly();
        PENDING.remove(this);
    }

    private static void runAll() {
        exiting = true;
        PENDING.forEach(ExitGuard::run);
    }
}
