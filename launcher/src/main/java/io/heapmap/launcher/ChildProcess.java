package io.heapmap.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** A process that ends with this JVM. It ignores Ctrl-C, which at a prompt cancels only the running query. */
public final class ChildProcess implements AutoCloseable {
    private static final Duration START_LIMIT = Duration.ofMinutes(10);
    private static final int LOG_LINES_SHOWN = 30;

    private final String name;
    private final Path log;
    private final Process process;
    private final ExitGuard guard;

    private ChildProcess(String name, ProcessBuilder builder, Path log) throws IOException {
        this.name = name;
        this.log = log;
        List<String> command = new ArrayList<>(List.of("sh", "-c", "trap '' INT; exec \"$@\"", "sh"));
        command.addAll(builder.command());
        process = builder.command(command).start();
        guard = new ExitGuard(this::kill, "kill -KILL \"$1\"", Long.toString(process.pid()));
        // Once the process has ended, its id may become another's.
        Thread.ofPlatform().daemon().start(() -> {
            awaitExit();
            guard.run();
        });
    }

    /** Starts a process with all of its output in {@code log}. */
    public static ChildProcess start(String name, ProcessBuilder builder, Path log) throws IOException {
        return new ChildProcess(name, builder.redirectErrorStream(true).redirectOutput(log.toFile()), log);
    }

    /** Starts a process whose standard input and output are the caller's to use. */
    public static ChildProcess startPiped(String name, ProcessBuilder builder, Path log) throws IOException {
        return new ChildProcess(name, builder.redirectError(log.toFile()), log);
    }

    public Process process() {
        return process;
    }

    /** Waits for the condition, and fails with the end of the log if the process ends first. */
    public void await(BooleanSupplier condition) {
        Instant deadline = Instant.now().plus(START_LIMIT);
        while (!condition.getAsBoolean()) {
            checkAlive();
            if (Instant.now().isAfter(deadline)) {
                throw failure("did not start in %d minutes".formatted(START_LIMIT.toMinutes()));
            }
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(200));
        }
    }

    /** Returns the exit status. Unlike {@link Process#onExit}, needs no free thread in the common pool. */
    int awaitExit() {
        try {
            return process.waitFor();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LauncherException("interrupted while waiting for " + name, e);
        }
    }

    public void checkAlive() {
        if (!process.isAlive()) {
            throw failure("stopped with status " + process.exitValue());
        }
    }

    /** True once a signal is ending this JVM, when a child that stops is no news. */
    public static boolean allAreStopping() {
        return ExitGuard.exiting();
    }

    String log() {
        try {
            return new String(Files.readAllBytes(log), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public LauncherException failure(String what) {
        List<String> lines = log().lines().toList();
        List<String> last = lines.subList(Math.max(0, lines.size() - LOG_LINES_SHOWN), lines.size());
        return new LauncherException("%s %s. Its log ends:%n%s".formatted(name, what, String.join("\n", last)));
    }

    /** Sends SIGKILL, and waits until the process is gone. */
    @Override
    public void close() {
        guard.run();
    }

    private void kill() {
        process.destroyForcibly();
        awaitExit();
    }
}
