package io.heapmap.launcher.command;

import io.heapmap.launcher.Project;
import io.heapmap.launcher.TrinoServer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that {@code sql} and {@code serve} share. */
final class EngineOptions {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "A directory, or s3://bucket/prefix, below which tables may point.")
    private List<String> locations = new ArrayList<>();

    @Option(
            names = "--catalog-property",
            paramLabel = "NAME=VALUE",
            description = "A property of the heapmap catalog, such as s3.endpoint.")
    private Map<String, String> catalogProperties = new HashMap<>();

    @Option(
            names = "--metadata",
            paramLabel = "DIR",
            description = "Where tables are kept (default: .heapmap/metadata in the project; for a script, nowhere).")
    private Optional<Path> metadata = Optional.empty();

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

    /** Where tables are kept, if they are to outlive the command. */
    Optional<Path> metadata(boolean keptByDefault) {
        return keptByDefault ? metadata.or(() -> Optional.of(Project.state().resolve("metadata"))) : metadata;
    }

    /** Fails if a directory is not there. */
    TrinoServer.Builder server() {
        TrinoServer.Builder server = TrinoServer.builder().heap(heap).catalogProperties(catalogProperties);
        for (String location : locations) {
            if (location.matches("\\w+://.*")) {
                server.data(location);
            } else {
                server.data(Path.of(location));
            }
        }
        return server;
    }
}
