package io.heapmap.launcher;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A private temporary directory that is deleted on close, or when this JVM ends. */
public final class ScratchDirectory implements AutoCloseable {
    private final Path path;
    private final ExitGuard guard;

    public ScratchDirectory() throws IOException {
        path = Files.createTempDirectory("heapmap-").toRealPath();
        // The pause lets the processes that write here be killed first.
        guard = new ExitGuard(this::delete, "sleep 1; rm -rf -- \"$1\"", path.toString());
    }

    public Path path() {
        return path;
    }

    @Override
    public void close() {
        guard.run();
    }

    private void delete() {
        try {
            MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE);
        } catch (IOException e) {
            System.err.println("heapmap: could not delete " + path + ": " + e);
        }
    }
}
