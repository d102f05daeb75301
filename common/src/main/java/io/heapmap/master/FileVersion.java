package io.heapmap.master;

import io.heapmap.storage.StoredFile;
import java.util.Objects;

/** A version of a file in the directory. It has no path, so that statistics survive a move of the directory. */
public record FileVersion(String name, long length, long modified) {
    public FileVersion {
        Objects.requireNonNull(name, "name is missing");
    }

    public static FileVersion of(StoredFile file) {
        return new FileVersion(file.name(), file.length(), file.modified());
    }
}
