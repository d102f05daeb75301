package io.heapmap.launcher.sql;

import io.heapmap.launcher.Project;
import io.heapmap.launcher.ScratchDirectory;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Hive in a JVM of its own, which has loaded the packaged jar by {@code ADD JAR}. */
public final class HiveSession implements Session {
    /** A failed Tez task's message is its whole stack trace, in which ours is the line that matters. */
    private static final Pattern OWN_MESSAGE = Pattern.compile("io\\.heapmap\\.[\\w.$]*Exception: (.+)");

    private final ScratchDirectory directory;
    private final Worker hive;

    private HiveSession(List<String> jvmOptions) throws IOException {
        directory = new ScratchDirectory();
        List<String> arguments = new ArrayList<>(jvmOptions);
        arguments.addAll(
                List.of("io.heapmap.embedded.HiveWorker", directory.path().toString()));
        hive = new Worker("Hive", directory.path(), arguments);
    }

    /** Starts quickly, without the optimizing compiler. */
    public static HiveSession start() throws IOException {
        return start(
                List.of("-Xmx2G", "-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=256M", "-XX:+UseSerialGC"));
    }

    public static HiveSession start(List<String> jvmOptions) throws IOException {
        HiveSession session = new HiveSession(jvmOptions);
        try {
            session.hive.connect();
            session.registerFunctions();
            return session;
        } catch (IOException | RuntimeException e) {
            session.close();
            throw e;
        }
    }

    @Override
    public Engine engine() {
        return Engine.HIVE;
    }

    @Override
    public void execute(String sql, ResultSink results) throws SQLException, IOException {
        try {
            hive.execute(sql, results);
        } catch (SQLException e) {
            Matcher own = OWN_MESSAGE.matcher(e.getMessage());
            throw own.find() ? new SQLException(own.group(1)) : e;
        }
    }

    @Override
    public void close() {
        hive.close();
        directory.close();
    }

    private void registerFunctions() throws IOException {
        // ADD JAR takes a space in the checkout's path for the start of a second jar.
        Path jar = Files.copy(Project.hiveJar(), directory.path().resolve("heapmap-hive.jar"));
        ResultSink ignored = new TabSeparatedRows(Writer.nullWriter());
        new Script("start-up", "ADD JAR " + jar.toUri()).run(this, ignored);
        Script.read(Project.hiveFunctions()).run(this, ignored);
    }
}
