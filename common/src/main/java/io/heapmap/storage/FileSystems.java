package io.heapmap.storage;

import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Finds the file system of a path. Its owner closes the file systems, never their users. */
@FunctionalInterface
public interface FileSystems {
    FileSystem of(Path path) throws IOException;
}
