package io.heapmap.commit;

import io.heapmap.HeapmapException;
import io.heapmap.storage.HiddenPart;
import io.heapmap.storage.Locations;
import io.heapmap.storage.StagedFile;
import io.heapmap.storage.Storage;
import io.heapmap.storage.StoredFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.fs.Path;

/**
 * A write that has begun, and what it found. It travels to the workers as JSON. Beginning makes nothing in the store.
 *
 * @param base the {@linkplain Snapshot#number number} of the snapshot that it began on
 * @param origin the write that had created or last replaced the table
 * @param replaces the names of the parts that it takes the place of, from its {@link #directory}
 * @param partitionedBy the names of the table's {@code name=value} directories, outermost first
 * @param partition the one to which this share of the write goes; empty for the location itself
 * @param absentDirectories how many of the location and its ancestors did not exist
 */
public record PendingWrite(
        String id,
        String location,
        WriteMode mode,
        long base,
        String origin,
        List<String> replaces,
        int absentDirectories,
        List<String> partitionedBy,
        String partition) {
    public PendingWrite {
        replaces = List.copyOf(replaces);
        partitionedBy = List.copyOf(partitionedBy);
    }

    /** Refuses to create a table where there is something, or to replace or optimize another program's files. */
    public static PendingWrite begin(Storage storage, Snapshot snapshot, WriteMode mode) throws IOException {
        return begin(storage, snapshot, mode, entry -> false);
    }

    /** The same, for a format that knows some entries to be heapmap's although no commit lists them. */
    public static PendingWrite begin(Storage storage, Snapshot snapshot, WriteMode mode, Predicate<StoredFile> ours)
            throws IOException {
        if (mode == WriteMode.REFRESH || mode == WriteMode.MAINTAIN) {
            checkNotPartition(snapshot, mode);
            return of(storage, snapshot.table(), mode, snapshot.partitionedBy()).in(snapshot.partition());
        }
        checkLayout(snapshot, mode, List.of());
        PendingWrite write = of(storage, snapshot, mode, List.of());
        write.check(snapshot, ours);
        return mode == WriteMode.INSERT || mode.changesRows()
                ? write
                : write.replacing(snapshot.partNames().toList());
    }

    /** Begins a write to {@code name=value} directories. Unless it defines the table, it replaces nothing yet. */
    public static PendingWrite beginPartitioned(
            Storage storage, Snapshot table, WriteMode mode, List<String> partitionedBy) throws IOException {
        checkLayout(table, mode, partitionedBy);
        PendingWrite write = of(storage, table, mode, partitionedBy);
        List<String> replaced = new ArrayList<>();
        for (Map.Entry<String, Snapshot> directory : PartitionListing.all(
                        storage, table, mode.definesTable() ? partitionedBy.size() : 0)
                .entrySet()) {
            write.in(directory.getKey()).check(directory.getValue(), entry -> false);
            if (mode.definesTable()) {
                directory
                        .getValue()
                        .partNames()
                        .forEach(name -> replaced.add(PartitionNames.join(directory.getKey(), name)));
            }
        }
        return write.replacing(replaced);
    }

    private static PendingWrite of(Storage storage, Snapshot table, WriteMode mode, List<String> partitionedBy)
            throws IOException {
        if (table.isFile()) {
            if (mode.definesTable()) {
                checkEmpty(table, entry -> false);
            }
            throw HeapmapException.invalidRequest(
                    "%s is a single file, and heapmap writes only to a directory; move it into one of its own and point the table at that"
                            .formatted(table.location()));
        }
        return new PendingWrite(
                Names.newId(),
                table.location().toString(),
                mode,
                table.number(),
                table.commit().origin(),
                List.of(),
                table.exists() ? 0 : countAbsent(storage, table.location()),
                partitionedBy,
                "");
    }

    private static void checkNotPartition(Snapshot snapshot, WriteMode mode) {
        if (snapshot.isPartition() && mode != WriteMode.REFRESH) {
            throw HeapmapException.invalidRequest(
                    "%s is a partition of the table at %s, whose commits cover it; write to that table, or choose another directory"
                            .formatted(snapshot.location(), snapshot.table().location()));
        }
    }

    private static void checkLayout(Snapshot table, WriteMode mode, List<String> partitionedBy) {
        checkNotPartition(table, mode);
        boolean takesAny = mode == WriteMode.CREATE
                || (table.partitionedBy().isEmpty() && (table.number() == 0 || mode == WriteMode.REPLACE));
        if (!takesAny && !table.partitionedBy().equals(partitionedBy)) {
            throw HeapmapException.invalidRequest(
                    "%s was written with partitioned_by = '%s', which cannot become '%s' in place; copy the rows to a new location with CREATE TABLE AS"
                            .formatted(
                                    table.location(),
                                    String.join(",", table.partitionedBy()),
                                    String.join(",", partitionedBy)));
        }
    }

    /** Fails unless the write may do to its directory what its mode does. */
    public void check(Snapshot found, Predicate<StoredFile> ours) {
        checkCovers(found);
        Predicate<StoredFile> accepted = ours.or(this::leadsToPartitions);
        if (mode == WriteMode.CREATE
                || (mode == WriteMode.REPLACE && found.partNames().findAny().isEmpty() && base == 0)) {
            checkEmpty(found, accepted);
        } else if (mode != WriteMode.REPLACE) {
            // Fails if the location or a part is missing.
            found.entries();
        }
        if (mode.removesParts()) {
            found.foreignEntries().stream()
                    .filter(accepted.negate())
                    .findFirst()
                    .ifPresent(entry -> {
                        throw foreign(entry);
                    });
        }
    }

    /** The refusal to remove an entry. */
    public HeapmapException foreign(StoredFile entry) {
        return HeapmapException.invalidRequest(
                "%s was not written by heapmap, which never %s another program's files; copy the rows to a new location with CREATE TABLE AS"
                        .formatted(
                                entry.location(),
                                mode == WriteMode.REPLACE
                                        ? "replaces"
                                        : mode == WriteMode.TRUNCATE ? "deletes" : "rewrites"));
    }

    /** A partition that was written as a table by itself has its own commits. */
    void checkCovers(Snapshot found) {
        if (!partition.isEmpty() && !found.isPartition() && found.number() > 0) {
            throw HeapmapException.invalidRequest(
                    "%s was written as a table by itself, so one commit cannot cover it and its neighbours; write to a table over that directory, or copy all rows to a new location with CREATE TABLE AS and partitioned_by"
                            .formatted(found.location()));
        }
    }

    boolean leadsToPartitions(StoredFile entry) {
        int level = PartitionNames.depth(partition);
        return level < partitionedBy.size()
                && entry.directory()
                && entry.name().toLowerCase(Locale.ROOT).startsWith(partitionedBy.get(level) + "=");
    }

    /** This write's share in a partition, of which it does not say what it replaces. */
    public PendingWrite in(String name) {
        return new PendingWrite(id, location, mode, base, origin, List.of(), absentDirectories, partitionedBy, name);
    }

    public PendingWrite replacing(List<String> names) {
        return new PendingWrite(id, location, mode, base, origin, names, absentDirectories, partitionedBy, partition);
    }

    /** For a change that turns out to have added rows that matched none. */
    public PendingWrite asMerge() {
        return new PendingWrite(
                id, location, WriteMode.MERGE, base, origin, replaces, absentDirectories, partitionedBy, partition);
    }

    /** Its directory as it is now. */
    public Snapshot latest(Storage storage) throws IOException {
        Snapshot table = latestTable(storage);
        return partition.isEmpty() ? table : PartitionListing.list(storage, table, partition);
    }

    Snapshot latestTable(Storage storage) throws IOException {
        return Snapshot.readAlone(storage, table());
    }

    Path table() {
        return Locations.parse(location);
    }

    public Path directory() {
        return PartitionNames.directory(table(), partition);
    }

    /** Where a part lies until it is committed. */
    public Path staged(String part) {
        return Locations.child(directory(), HiddenPart.STAGED.nameOf(part));
    }

    /** Where one writer makes its parts. */
    public NewParts newParts(Storage storage) {
        return new NewParts(storage, this);
    }

    /**
     * Removes what the write made and did not commit, and the directories that it brought about. It must not run while
     * the write is being committed.
     */
    public void abort(Storage storage) throws IOException {

        for (Map.Entry<String, Snapshot> directory : PartitionListing.all(
                        storage, latestTable(storage), partitionedBy.size())
                .entrySet()) {
            if (Cleaner.removeUncommitted(storage, directory.getValue(), id::equals)) {
                in(directory.getKey()).removeEmptyDirectories(storage);
            }
        }
    }

    /** Fails if this write can no longer commit. Its parts may then be gone, which explains a failure to write them. */
    public void checkLive(Snapshot current) {
        if (current.commit().fenced().contains(id)) {
            throw conflict(
                    "another write has taken its place, or it was taken for dead, by vacuum or after a day without a sign");
        }
        if (!current.commit().origin().equals(origin)) {
            throw conflict("the table was replaced meanwhile");
        }
    }

    public HeapmapException conflict(String cause) {
        return HeapmapException.concurrentChange(
                "The write to %s cannot be committed: %s; run the statement again".formatted(location, cause));
    }

    /** An empty directory would break a table over its parent. */
    void removeEmptyDirectories(Storage storage) throws IOException {
        Path directory = directory();
        int levels = PartitionNames.depth(partition) + absentDirectories;
        for (int level = 0; level < levels && storage.deleteIfEmpty(directory); level++) {
            directory = directory.getParent();
        }
    }

    static void checkEmpty(Snapshot snapshot, Predicate<StoredFile> ours) {
        snapshot.presentEntries().stream()
                .filter(entry -> !ours.test(entry) && !StagedFile.isTemporary(entry))
                .min(Comparator.comparing(StoredFile::hidden))
                .map(StoredFile::name)
                .or(() -> snapshot.isPartition()
                                || (snapshot.commit().origin().isEmpty()
                                        && snapshot.parts().isEmpty())
                        ? Optional.empty()
                        : Optional.of(Names.commit(snapshot.number())))
                .ifPresent(name -> {
                    throw HeapmapException.invalidRequest(
                            "Location %s is not empty: it holds %s; choose a new directory, or read what is there with register_table (in Hive, CREATE EXTERNAL TABLE)"
                                    .formatted(snapshot.location(), name));
                });
    }

    private static int countAbsent(Storage storage, Path location) throws IOException {
        int absent = 1;
        try {
            for (Path parent = location.getParent();
                    parent != null && storage.find(parent).isEmpty();
                    parent = parent.getParent()) {
                absent++;
            }
        } catch (HeapmapException outsideTheAllowedLocations) {
            // What lies above them is not ours to remove.
        }
        return absent;
    }
}
