package io.heapmap.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import io.heapmap.launcher.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What a JVM that a test started has open, seen from outside it. */
record ServerProcess(long pid) {
    /** Needs Linux. */
    List<Path> filesOpenBelow(Path directory) throws IOException {
        List<Path> open = new ArrayList<>();
        for (Path descriptor : MoreFiles.listFiles(Path.of("/proc", Long.toString(pid), "fd"))) {
            try {
                open.add(Files.readSymbolicLink(descriptor));
            } catch (NoSuchFileException _) {
                // It was closed after the listing.
            }
        }
        open.removeIf(file -> !file.startsWith(directory));
        return open;
    }

    /** Each thread's name and stack. */
    List<String> threads() throws IOException {
        Process jcmd = new ProcessBuilder(
                        Project.javaHome().resolve("bin/jcmd").toString(), Long.toString(pid), "Thread.print")
                .redirectErrorStream(true)
                .start();
        String dump = new String(jcmd.getInputStream().readAllBytes(), UTF_8);
        assertThat(dump).contains("Full thread dump");
        return List.of(dump.split("\n\n"));
    }
}
