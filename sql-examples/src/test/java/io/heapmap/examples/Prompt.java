package io.heapmap.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapmap.launcher.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** {@code ./heapmap sql} on a terminal, which util-linux's {@code script} provides. */
record Prompt(Process process, Path screen) implements AutoCloseable {
    private static final Pattern READY = Pattern.compile("(?:trino:default|hive|presto)> ");

    /** Runs a line of the shell in the checkout, with what the launcher keeps in {@code state}. */
    static Prompt start(Path state, String commandLine) throws IOException {
        Path screen = Files.createTempFile(Files.createDirectories(state), "screen", ".txt");
        ProcessBuilder builder = Command.builder(
                        List.of("script", "--quiet", "--return", "--command", commandLine, "/dev/null"))
                .directory(Project.root().toFile())
                .redirectErrorStream(true)
                .redirectOutput(screen.toFile());
        builder.environment()
                .putAll(Map.of(
                        "HEAPMAP_STATE",
                        state.toString(),
                        "SHELL",
                        "/bin/sh",
                        "TERM",
                        "dumb",
                        "TRINO_PAGER",
                        "",
                        "TRINO_HISTORY_FILE",
                        state.resolve("history").toString()));
        return new Prompt(builder.start(), screen);
    }

    Prompt awaitReady() throws Exception {
        Await.until("the prompt shows", () -> READY.matcher(shown()).find() || !process.isAlive());
        assertThat(process.isAlive()).as(shown()).isTrue();
        return this;
    }

    /** Types the statements, leaves the prompt, and returns all that it showed. */
    String type(String statements) throws Exception {
        awaitReady();
        process.getOutputStream().write((statements + "\nquit\n").getBytes(UTF_8));
        process.getOutputStream().flush();
        return end(0);
    }

    String end(int status) throws Exception {
        assertThat(process.waitFor(3, TimeUnit.MINUTES)).as(shown()).isTrue();
        assertThat(process.exitValue()).as(shown()).isEqualTo(status);
        return shown();
    }

    private String shown() throws IOException {
        return new String(Files.readAllBytes(screen), UTF_8);
    }

    @Override
    public void close() {
        process.destroy();
    }
}
