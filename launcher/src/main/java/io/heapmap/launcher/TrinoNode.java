package io.heapmap.launcher;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** Writes one node's {@code etc} directory and runs it with Trino's own launcher. */
final class TrinoNode {
    private TrinoNode() {}

    /** The node whose port is {@code coordinatorPort} is the coordinator. */
    static ChildProcess start(Path home, int port, int coordinatorPort, TrinoServer.Builder options)
            throws IOException {
        boolean coordinator = port == coordinatorPort;
        String name = coordinator ? "coordinator" : "worker";
        Path directory = home.resolveSibling(name);
        Path etc = directory.resolve("etc");
        Files.createDirectories(etc.resolve("catalog"));

        Map<String, String> config = new HashMap<>(Map.of(
                "coordinator", Boolean.toString(coordinator),
                "http-server.http.port", Integer.toString(port),
                "http-server.log.enabled", "false",
                "discovery.uri", Loopback.http(coordinatorPort).toString()));
        if (coordinator) {
            config.put("node-scheduler.include-coordinator", Boolean.toString(!options.separateWorker));
        }
        config.putAll(options.configProperties);
        write(etc.resolve("config.properties"), config);
        write(etc.resolve("catalog/heapmap.properties"), catalog(home.getParent(), options));
        write(
                etc.resolve("catalog/memory.properties"),
                Map.of("connector.name", "memory", "memory.max-data-per-node", options.memoryCatalogSize));
        for (LakeConnector connector : options.lakeZips.keySet()) {
            Path warehouse = Files.createDirectories(home.resolveSibling(connector.catalog()));
            write(etc.resolve("catalog/" + connector.catalog() + ".properties"), connector.properties(warehouse));
        }
        Files.writeString(etc.resolve("node.properties"), """
                node.environment=heapmap
                node.id=%s
                node.bind-ip=%s
                node.internal-address=%s
                """.formatted(name, Loopback.HOST, Loopback.HOST));
        Files.write(etc.resolve("jvm.config"), jvmOptions(options));

        ProcessBuilder launcher = new ProcessBuilder(
                home.resolve("bin/launcher").toString(),
                "-jvm-dir=" + Project.javaHome(),
                "-etc-dir=" + etc,
                "-data-dir=" + directory.resolve("data"),
                // What a killed server leaves in its temporary directory goes with the rest.
                "-J-Djava.io.tmpdir=" + Files.createDirectories(directory.resolve("tmp")),
                "run");
        // Java takes the encoding of file names from the locale, which a service or a container may leave as ASCII.
        launcher.environment().put("LC_ALL", "C.UTF-8");
        return ChildProcess.start("Trino's " + name, launcher, directory.resolve("server.log"));
    }

    private static Map<String, String> catalog(Path scratch, TrinoServer.Builder options) throws IOException {
        Map<String, String> properties = options.catalog(scratch);
        properties.putIfAbsent("connector.name", "heapmap");
        return properties;
    }

    private static List<String> jvmOptions(TrinoServer.Builder options) {
        List<String> lines = new ArrayList<>(List.of(
                "-Xmx" + options.heap,
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:ReservedCodeCacheSize=512M",
                "-XX:-UsePerfData",
                "-Djdk.attach.allowAttachSelf=true",
                "-XX:+EnableDynamicAgentLoading",
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow"));
        lines.addAll(
                options.optimizing
                        ? List.of("-XX:+UseG1GC", "-XX:G1HeapRegionSize=32M", "--add-modules=jdk.incubator.vector")
                        : List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xms512M"));
        return lines;
    }

    private static void write(Path file, Map<String, String> values) throws IOException {
        Properties properties = new Properties();
        properties.putAll(values);
        try (OutputStream out = Files.newOutputStream(file)) {
            properties.store(out, null);
        }
    }
}
