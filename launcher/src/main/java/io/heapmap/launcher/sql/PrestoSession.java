package io.heapmap.launcher.sql;

import io.heapmap.launcher.Project;
import io.heapmap.launcher.ScratchDirectory;
import io.heapmap.launcher.TrinoServer;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** PrestoDB in a JVM of its own, which has loaded the packaged plugin. */
public final class PrestoSession implements Session {
    private final ScratchDirectory directory;
    private final Worker presto;

    private PrestoSession(String heap, TrinoServer.Builder options) throws IOException {
        directory = new ScratchDirectory();
        List<String> arguments = new ArrayList<>(List.of(
                "-Xmx" + heap,
                "io.heapmap.presto.embedded.PrestoWorker",
                Project.prestoZip().toString(),
                directory.path().toString()));
        // This Presto has one user and no access rules.
        arguments.addAll(List.of("heapmap.side-tables-enabled=true", "heapmap.register-table-enabled=true"));
        options.catalog(directory.path()).forEach((name, value) -> arguments.add(name + "=" + value));
        presto = new Worker("Presto", directory.path(), arguments);
    }

    /** The catalog is the one that the options would give Trino. */
    public static PrestoSession start(String heap, TrinoServer.Builder options) throws IOException {
        PrestoSession session = new PrestoSession(heap, options);
        try {
            session.presto.connect();
            return session;
        } catch (RuntimeException e) {
            session.close();
            throw e;
        }
    }

    @Override
    public Engine engine() {
        return Engine.PRESTO;
    }

    @Override
    public void execute(String sql, ResultSink results) throws SQLException, IOException {
        presto.execute(sql, results);
    }

    @Override
    public void close() {
        presto.close();
        directory.close();
    }
}
