package io.heapmap.launcher.command;

import com.google.common.util.concurrent.Uninterruptibles;
import io.heapmap.launcher.TrinoServer;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Runs Trino for JDBC and BI tools until Ctrl-C. Its tables persist.")
final class ServeCommand implements Callable<Integer> {
    @Option(names = "--port", paramLabel = "N", description = "Trino's port, or 0 for any (default: ${DEFAULT-VALUE}).")
    private int port = 8080;

    @Mixin
    private EngineOptions options;

    @Override
    public Integer call() throws IOException {
        TrinoServer.Builder trino = options.server().port(port).optimizing();
        options.metadata(true).ifPresent(trino::metadata);
        try (TrinoServer server = Terminal.starting("Trino", trino::start)) {
            System.out.println(server.jdbcUrl());
            Terminal.say("connect as any user, with no password. Ctrl-C stops the server.");
            return watch(server::checkAlive);
        }
    }

    /** Repeats the check until it fails or a signal ends this JVM. */
    static int watch(Runnable check) {
        while (true) {
            check.run();
            Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(1));
        }
    }
}
