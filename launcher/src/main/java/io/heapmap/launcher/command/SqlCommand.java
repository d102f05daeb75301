package io.heapmap.launcher.command;

import io.heapmap.launcher.TrinoServer;
import io.heapmap.launcher.sql.AlignedTables;
import io.heapmap.launcher.sql.Engine;
import io.heapmap.launcher.sql.HiveSession;
import io.heapmap.launcher.sql.PrestoSession;
import io.heapmap.launcher.sql.Script;
import io.heapmap.launcher.sql.Session;
import io.heapmap.launcher.sql.TabSeparatedRows;
import io.heapmap.launcher.sql.TrinoSession;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "sql",
        description = "Opens a prompt, which keeps its tables, or runs a script, which starts with none.")
final class SqlCommand implements Callable<Integer> {
    @Option(names = "--engine", paramLabel = "trino|hive|presto", description = "The engine (default: trino).")
    private Engine engine = Engine.TRINO;

    @Mixin
    private EngineOptions options;

    @Parameters(arity = "0..1", paramLabel = "FILE|-", description = "Statements to run; - is standard input.")
    private String file;

    @Override
    public Integer call() throws IOException, SQLException {
        // Bad arguments are reported before the wait for an engine.
        TrinoServer.Builder trino = options.server();
        Optional<Script> script = script();
        Optional<Path> metadata = options.metadata(script.isEmpty());
        metadata.ifPresent(trino::metadata);
        if (engine == Engine.HIVE) {
            if (metadata.isEmpty()) {
                return hive(script, List.of());
            }
            try (KeptMetastore metastore = KeptMetastore.open(metadata.get())) {
                return hive(script, metastore.jvmOptions());
            }
        }
        if (engine == Engine.PRESTO) {
            try (Session session = Terminal.starting("Presto", () -> PrestoSession.start(options.heap(), trino))) {
                return script.isPresent() ? run(script.get(), session) : Prompts.plain(session);
            }
        }
        try (TrinoServer server = Terminal.starting("Trino", trino.optimizing()::start);
                Session session = new TrinoSession(server.connect())) {
            return script.isPresent() ? run(script.get(), session) : Prompts.trino(server);
        }
    }

    private int hive(Optional<Script> script, List<String> jvmOptions) throws IOException, SQLException {
        List<String> jvm = new ArrayList<>(jvmOptions);
        jvm.add("-Xmx" + options.heap());
        try (Session session = Terminal.starting("Hive", () -> HiveSession.start(jvm))) {
            return script.isPresent() ? run(script.get(), session) : Prompts.plain(session);
        }
    }

    private Optional<Script> script() throws IOException {
        if (file == null && Terminal.isInteractive()) {
            return Optional.empty();
        }
        if (file == null || file.equals("-")) {
            return Optional.of(Script.decode("standard input", System.in.readAllBytes()));
        }
        return Optional.of(Script.read(Path.of(file)));
    }

    private static int run(Script script, Session session) throws IOException {
        try {
            script.run(
                    session,
                    Terminal.isInteractive() ? new AlignedTables(Terminal.OUT) : new TabSeparatedRows(Terminal.OUT));
        } finally {
            Terminal.OUT.flush();
        }
        return 0;
    }
}
