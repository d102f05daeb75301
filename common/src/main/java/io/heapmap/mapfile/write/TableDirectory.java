package io.heapmap.mapfile.write;

import io.heapmap.HeapmapException;
import io.heapmap.mapfile.PartNames;
import io.heapmap.storage.Locations;
import io.heapmap.storage.Storage;
import io.heapmap.storage.StoredFile;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;

/** The writing side of the protocol that {@link PartNames} describes. */
final class TableDirectory {
    /** A commit is a few renames, so one that has not moved for this long was killed. */
    private static final Duration DEAD_COMMIT_AGE = Duration.ofMinutes(10);

    private static final String ONLY_PART = "part-00000";

    private final Storage storage;
    private final Path location;
    private final FileSystem fileSystem;

    TableDirectory(Storage storage, Path location) throws IOException {
        this.storage = storage;
        this.location = location;
        this.fileSystem = storage.fileSystem(location);
    }

    /** Refuses a location that holds anything but the traces of writes that have not committed. */
    void checkEmpty() throws IOException {
        if (storage.find(location).isEmpty()) {
            return;
        }
        List<StoredFile> entries = storage.list(location);
        Set<String> unfinished = PartNames.unfinishedWrites(entries);
        List<String> commitDirectories =
                unfinished.stream().map(PartNames::committing).toList();
        for (StoredFile entry : entries) {
            if (!PartNames.isStaging(entry)
                    && !commitDirectories.contains(entry.name())
                    && !PartNames.isPartOf(unfinished, entry)) {
                throw HeapmapException.invalidRequest(
                        "Location %s is not empty: it holds %s; choose a new directory, or add to a table there with INSERT"
                                .formatted(location, entry.name()));
            }
        }
    }

    /** Makes a write's staging directory, and rolls back dead commits, whose parts Hadoop's own tools would see. */
    void stage(String writeId) throws IOException {
        if (!fileSystem.mkdirs(child(PartNames.staging(writeId)))) {
            throw new IOException("Cannot create a directory in %s; check its permissions".formatted(location));
        }
        long cutoff = System.currentTimeMillis() - DEAD_COMMIT_AGE.toMillis();
        for (String other : PartNames.unfinishedWrites(storage.list(location))) {
            Optional<StoredFile> commit = storage.find(child(PartNames.committing(other)));
            if (commit.isPresent() && commit.get().modified() < cutoff) {
                discard(other);
            }
        }
    }

    /** Publishes a new table's parts. Any other write staged here has lost the location, or is dead. */
    void publishFirst(String writeId, List<String> parts) throws IOException {
        for (StoredFile entry : storage.list(location)) {
            if (PartNames.isStaging(entry) && !entry.name().equals(PartNames.staging(writeId))) {
                fileSystem.delete(entry.path(), true);
            }
        }
        if (parts.size() > 1) {
            publish(writeId, parts);
            return;
        }
        // One rename needs no protocol, and a program that opens an ArrayFile can know this name.
        Path staging = child(PartNames.staging(writeId));
        rename(Locations.child(staging, parts.get(0)), child(ONLY_PART));
        fileSystem.delete(staging, true);
    }

    void publish(String writeId, List<String> parts) throws IOException {
        Path commit = child(PartNames.committing(writeId));
        rename(child(PartNames.staging(writeId)), commit);
        for (int i = 0; i < parts.size(); i++) {
            rename(Locations.child(commit, parts.get(i)), child(PartNames.published(writeId, i, parts.size())));
        }
        delete(commit);
    }

    /** Removes a write that has not committed; its commit directory hides its parts to the last. */
    void discard(String writeId) throws IOException {
        fileSystem.delete(child(PartNames.staging(writeId)), true);
        Path commit = child(PartNames.committing(writeId));
        if (storage.find(commit).isPresent()) {
            for (StoredFile entry : storage.list(location)) {
                if (PartNames.isPartOf(Set.of(writeId), entry)) {
                    delete(entry.path());
                }
            }
            delete(commit);
        }
    }

    /** FileSystem.rename would move the source into a target that exists, and reports failure only as false. */
    private void rename(Path from, Path to) throws IOException {
        if (storage.find(from).isEmpty()) {
            throw HeapmapException.concurrentChange(
                    "%s was removed before the write could commit; run the statement again".formatted(from));
        }
        FileUtil.rename(fileSystem, from, to, Options.Rename.NONE);
    }

    private void delete(Path path) throws IOException {
        if (!fileSystem.delete(path, true)) {
            throw new IOException("Cannot remove " + path);
        }
    }

    private Path child(String name) {
        return Locations.child(location, name);
    }
}
