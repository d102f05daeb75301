package io.heapmap.launcher.command;

import io.heapmap.launcher.TrinoServer;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that {@code sql} and {@code serve} share. */
final class EngineOptions {
    @Option(names = "--data", paramLabel = "DIR", description = "A directory below which tables may point.")
    private List<Path> directories;

    @Option(names = "--heap", paramLabel = "SIZE", description = "The engine's heap (default: ${DEFAULT-VALUE}).")
    String heap = "3G";

    /** Fails if a directory is not there. */
    TrinoServer.Builder server() {
        TrinoServer.Builder server = TrinoServer.builder().heap(heap);
        if (directories != null) {
            directories.forEach(server::data);
        }
        return server;
    }
}
