package io.heapmap.master;

import io.heapmap.HeapmapException;
import io.heapmap.storage.Json;
import io.heapmap.storage.Locations;
import io.heapmap.storage.StagedFile;
import io.heapmap.storage.Storage;
import io.heapmap.storage.StoredFile;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** Replaces a directory's statistics and heap master. Whenever it stops, the files that are there are sound. */
public final class IndexPublisher {
    /** Publishing takes seconds, so a temporary file this old is a killed writer's. */
    private static final Duration ABANDONED_AFTER = Duration.ofHours(1);

    private final Storage storage;
    private final DirectoryIndex index;
    private final Path directory;

    public IndexPublisher(Storage storage, DirectoryIndex index) {
        this.storage = storage;
        this.index = index;
        directory = index.location().path();
    }

    /** To be called before any work is spent on a refresh. */
    public static void checkIndexable(DirectoryIndex index) {
        if (!index.location().directory()) {
            throw HeapmapException.invalidRequest(
                    "%s is one file, and an index describes a directory; make the table over its directory"
                            .formatted(index.location().location()));
        }
    }

    /** Publishes the summaries that the index already had, and {@code scanned} for the other files. */
    public void publish(Map<String, Summary> scanned) throws IOException {
        List<Statistics.Entry> entries = index.files().stream()
                .filter(file -> file.stored().isPresent())
                .map(file -> new Statistics.Entry(
                        FileVersion.of(file.stored().orElseThrow()),
                        file.summary().orElseGet(() -> scanned.get(file.name()))))
                .toList();
        Statistics statistics = new Statistics(
                Statistics.VERSION,
                index.syntax(),
                index.replicatingMaster().map(FileVersion::of).orElse(null),
                entries);
        boolean ownsMaster = index.master().map(MasterKind::of).orElse(MasterKind.HEAP) == MasterKind.HEAP;
        String masterName = index.master().map(StoredFile::name).orElse(MasterKind.HEAP_NAME);

        try (StagedFile newStatistics = stage(Statistics.NAME, out -> Json.MAPPER.writeValue(out, statistics));
                StagedFile newMaster =
                        ownsMaster ? stage(masterName, out -> HeapMasterWriter.write(entries, out)) : null) {
            // After staging: a file that changes from here on is newer than the master.
            List<StoredFile> now = storage.list(directory);
            checkUnchanged(entries, now);
            // Statistics first, since they overrule a master that does not yet agree with them.
            newStatistics.publish();
            if (newMaster != null) {
                newMaster.publish();
            }
            removeAbandoned(now);
        }
    }

    private StagedFile stage(String name, StagedFile.Content content) throws IOException {
        return StagedFile.write(storage, Locations.child(directory, name), content);
    }

    private void checkUnchanged(List<Statistics.Entry> entries, List<StoredFile> now) {
        Set<FileVersion> current =
                new HashSet<>(now.stream().map(FileVersion::of).toList());
        Stream.concat(
                        entries.stream().map(Statistics.Entry::file),
                        index.replicatingMaster().map(FileVersion::of).stream())
                .filter(file -> !current.contains(file))
                .findFirst()
                .ifPresent(file -> {
                    throw HeapmapException.concurrentChange(
                            "%s/%s was changed or removed during the refresh, so the old index is kept; refresh again"
                                    .formatted(directory, file.name()));
                });
    }

    private void removeAbandoned(List<StoredFile> entries) throws IOException {
        long cutoff = System.currentTimeMillis() - ABANDONED_AFTER.toMillis();
        for (StoredFile entry : entries) {
            if (StagedFile.isTemporary(entry) && entry.modified() < cutoff) {
                storage.fileSystem(directory).delete(entry.path(), false);
            }
        }
    }
}
