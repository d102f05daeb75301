package io.heapmap.launcher.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;

/** Results go to standard output, and everything else to standard error. */
final class Terminal {
    /** Unlike {@code System.out}, is always UTF-8, and fails when the reader has gone. */
    static final Writer OUT =
            new BufferedWriter(new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8));

    interface Start<T> {
        T start() throws IOException;
    }

    private Terminal() {}

    /** True if both standard input and standard output are a terminal. */
    @SuppressWarnings("SystemConsoleNull")
    static boolean isInteractive() {
        Console console = System.console();
        return console != null && console.isTerminal();
    }

    static void say(String message) {
        System.err.println("heapmap: " + message);
    }

    static <T> T starting(String name, Start<T> start) throws IOException {
        say("starting " + name + "...");
        long began = System.nanoTime();
        T started = start.start();
        say("%s is ready after %.0f s".formatted(name, (System.nanoTime() - began) / 1e9));
        return started;
    }
}
