package io.heapmap.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapmap.launcher.Project;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A run of {@code ./heapmap} off a terminal, and from another directory. */
record Command(Process process, Path directory) implements AutoCloseable {
    static Command start(Path parent, String input, String... arguments) throws IOException {
        Path directory = Files.createTempDirectory(parent, "run");
        List<String> command =
                new ArrayList<>(List.of(Project.root().resolve("heapmap").toString()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = builder(command)
                .directory(parent.toFile())
                .redirectOutput(directory.resolve("out").toFile())
                .redirectError(directory.resolve("err").toFile());

        Process process = builder.start();
        try (OutputStream in = process.getOutputStream()) {
            in.write(input.getBytes(UTF_8));
        }
        return new Command(process, directory);
    }

    static ProcessBuilder builder(List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command);
        // A second build would replace the jars under the one that runs this test.
        builder.environment().put("HEAPMAP_SKIP_BUILD", "1");
        builder.environment().put("JAVA_HOME", Project.javaHome().toString());
        return builder;
    }

    int status() throws InterruptedException {
        assertThat(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
        return process.exitValue();
    }

    String out() throws IOException {
        return Files.readString(directory.resolve("out"));
    }

    String err() throws IOException {
        return Files.readString(directory.resolve("err"));
    }

    @Override
    public void close() {
        process.destroy();
    }
}
