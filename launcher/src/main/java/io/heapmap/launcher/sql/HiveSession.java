package io.heapmap.launcher.sql;

import io.heapmap.launcher.ChildProcess;
import io.heapmap.launcher.Project;
import io.heapmap.launcher.ScratchDirectory;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Hive in a JVM of its own, with no tables, which has loaded the packaged jar by {@code ADD JAR}. */
public final class HiveSession implements Session {
    /** A failed Tez task's message is its whole stack trace, in which ours is the line that matters. */
    private static final Pattern OWN_MESSAGE = Pattern.compile("io\\.heapmap\\.[\\w.$]*Exception: (.+)");

    private final ScratchDirectory directory;
    private final ChildProcess hive;
    private ObjectOutputStream requests;
    private ObjectInputStream answers;

    private HiveSession(List<String> jvmOptions) throws IOException {
        directory = new ScratchDirectory();
        List<String> command = new ArrayList<>(List.of(
                Project.javaHome().resolve("bin/java").toString(),
                "@" + Project.root().resolve("embedded-hive/src/main/resources/hive-jvm.options"),
                // Standard output carries the answers.
                "-Xlog:disable",
                "-XX:+DisplayVMOutputToStderr",
                "-XX:-UsePerfData",
                "-Djava.io.tmpdir=" + directory.path()));
        command.addAll(jvmOptions);
        command.addAll(
                List.of("io.heapmap.embedded.HiveWorker", directory.path().toString()));
        ProcessBuilder java =
                new ProcessBuilder(command).directory(directory.path().toFile());
        java.environment().put("CLASSPATH", Project.classPath("embedded-hive"));
        hive = ChildProcess.startPiped("Hive", java, directory.path().resolve("output.log"));
    }

    /** Starts quickly, without the optimizing compiler. */
    public static HiveSession start() throws IOException {
        return start(
                List.of("-Xmx2G", "-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=256M", "-XX:+UseSerialGC"));
    }

    public static HiveSession start(List<String> jvmOptions) throws IOException {
        HiveSession session = new HiveSession(jvmOptions);
        try {
            session.connect();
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
        send(sql);
        if (receive() instanceof String error) {
            Matcher own = OWN_MESSAGE.matcher(error);
            throw new SQLException(own.find() ? own.group(1) : error);
        }
        List<String> columns =
                ((List<?>) receive()).stream().map(String.class::cast).toList();
        if (!columns.isEmpty()) {
            results.begin(columns);
        }
        while (receive() instanceof List<?> row) {
            results.row(row);
        }
        if (!columns.isEmpty()) {
            results.end();
        }
    }

    @Override
    public void close() {
        hive.close();
        directory.close();
    }

    private void connect() {
        try {
            requests = new ObjectOutputStream(hive.process().getOutputStream());
            requests.flush();
            answers = new ObjectInputStream(hive.process().getInputStream());
        } catch (IOException _) {
            throw hive.failure("did not start");
        }
    }

    private void registerFunctions() throws IOException {
        // ADD JAR takes a space in the checkout's path for the start of a second jar.
        Path jar = Files.copy(Project.hiveJar(), directory.path().resolve("heapmap-hive.jar"));
        ResultSink ignored = new TabSeparatedRows(Writer.nullWriter());
        new Script("start-up", "ADD JAR " + jar.toUri()).run(this, ignored);
        Script.read(Project.hiveFunctions()).run(this, ignored);
    }

    private void send(String sql) {
        try {
            requests.writeObject(sql);
            requests.reset();
            requests.flush();
        } catch (IOException _) {
            throw hive.failure("has stopped");
        }
    }

    private Object receive() {
        try {
            return answers.readObject();
        } catch (IOException | ClassNotFoundException _) {
            throw hive.failure("has stopped");
        }
    }
}
