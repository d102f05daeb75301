package io.heapmap.launcher.command;

import io.heapmap.launcher.TrinoServer;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that {@code sql} and {@code serve} share. */
final class EngineOptions {
    @Option(names = "--data", paramLabel = "DIR", description = "A directory below which tables may point.")
    private List<Path> directories;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    private String heap;

    @Option(
            names = "--heap",
            paramLabel = "SIZE",
            defaultValue = "3G",
            description = "The engine's heap (default: 3G).")
    void setHeap(String size) {
        if (!size.matches("\\d+[mMgG]")) {
            throw new ParameterException(command.commandLine(), "--heap takes a size such as 4G or 1500M, not " + size);
        }
        heap = size;
    }

    String heap() {
        return heap;
    }

    /** Fails if a directory is not there. */
    TrinoServer.Builder server() {
        TrinoServer.Builder server = TrinoServer.builder().heap(heap);
        if (directories != null) {
            directories.forEach(server::data);
        }
        return server;
    }
}
