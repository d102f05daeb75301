package io.heapmap.launcher.command;

import io.heapmap.launcher.LauncherException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** Hive's metastore and warehouse on disk, beside Trino's definitions. Derby serves one process at a time. */
record KeptMetastore(Path directory, FileChannel lock) implements AutoCloseable {
    static KeptMetastore open(Path metadata) throws IOException {
        // The dot keeps Trino from taking it for a schema.
        Path directory = Files.createDirectories(metadata.toAbsolutePath().resolve(".hive"));
        FileChannel lock =
                FileChannel.open(directory.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (lock.tryLock() == null) {
            lock.close();
            throw new LauncherException(
                    "another Hive is using the tables in %s; leave its prompt, or give this one a --metadata directory of its own"
                            .formatted(metadata));
        }
        return new KeptMetastore(directory, lock);
    }

    /** Hive lets system properties override its {@code hive-site.xml}. */
    List<String> jvmOptions() {
        return List.of(
                "-Djavax.jdo.option.ConnectionURL=jdbc:derby:%s;create=true".formatted(directory.resolve("metastore")),
                "-Dhive.metastore.warehouse.dir=" + directory.resolve("warehouse"));
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
