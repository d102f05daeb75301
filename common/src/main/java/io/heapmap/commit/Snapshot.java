package io.heapmap.commit;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.Maps;
import com.google.common.primitives.Ints;
import io.heapmap.HeapmapException;
import io.heapmap.storage.HiddenPart;
import io.heapmap.storage.Locations;
import io.heapmap.storage.Storage;
import io.heapmap.storage.StoredFile;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/**
 * A table's directory as of one commit: all of each write or none of it, and whatever other programs have put there.
 * Readers use it in place of a listing. It costs one listing, and one small read for a commit that is new to this
 * process. Immutable.
 */
public final class Snapshot {
    private static final int MAX_LISTINGS = 50;

    /** Commit files never change. An entry is given only to one who has just listed both the file and its parts. */
    private static final Cache<StoredFile, Commit> COMMITS = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(8 << 20)
            .<StoredFile, Commit>weigher((file, commit) -> Ints.saturatedCast(file.length()))
            .build();

    private final Path location;
    private final boolean exists;
    private final long number;
    private final Commit commit;
    private final Map<String, StoredFile> listed;
    private final Map<String, StoredFile> shown;
    private final Map<String, CommittedPart> parts;
    private final List<String> missing;
    private final List<StoredFile> uncommitted;

    /** What a commit that overlapped the listing could explain. */
    private final Set<String> unexplained = new HashSet<>();

    private final boolean ignoresMissing;

    /** The directory that has the commit; null if that is this one. */
    private final Snapshot table;

    private final String partition;

    private Snapshot(
            Path location,
            boolean exists,
            List<StoredFile> entries,
            long number,
            Commit commit,
            boolean renames,
            Snapshot table,
            String partition) {
        this.table = table;
        this.partition = partition;
        this.location = location;
        this.exists = exists;
        this.number = number;
        this.commit = commit;
        listed = new LinkedHashMap<>();
        shown = new TreeMap<>();
        parts = new LinkedHashMap<>();
        missing = new ArrayList<>();
        uncommitted = new ArrayList<>();
        ignoresMissing = false;
        entries.forEach(entry -> listed.put(entry.name(), entry));
        Set<String> stems = new HashSet<>();
        for (CommittedPart part : commit.parts()) {
            parts.put(part.name(), part);
            Names.stemIn(part.uniqueName()).ifPresent(stems::add);
            Optional<StoredFile> file = locate(part);
            if (file.isPresent()) {
                shown.put(part.name(), file.orElseThrow());
            } else if (part.holdsRows()) {
                missing.add(part.name());
            }
        }
        commit.superseded().keySet().forEach(name -> Names.stemIn(name).ifPresent(stems::add));
        Set<String> knownWrites = new HashSet<>(commit.history());
        knownWrites.addAll(commit.fenced());
        for (StoredFile entry : entries) {
            classify(entry, stems, knownWrites, renames);
        }
        unexplained.addAll(missing);
    }

    private Snapshot(Snapshot strict) {
        table = strict.table;
        partition = strict.partition;
        location = strict.location;
        exists = strict.exists;
        number = strict.number;
        commit = strict.commit;
        listed = strict.listed;
        shown = strict.shown;
        parts = strict.parts;
        missing = strict.missing;
        uncommitted = strict.uncommitted;
        ignoresMissing = true;
    }

    /** The version that the storage's {@linkplain Storage#forQuery query} sees; without one, the latest. */
    public static Snapshot of(Storage storage, Path location) throws IOException {
        return storage.once(location, Snapshot.class, () -> PartitionListing.read(storage, location, Snapshot::of));
    }

    /** The latest version. The location may also be a single file, or absent. */
    public static Snapshot read(Storage storage, Path location) throws IOException {
        return PartitionListing.read(storage, location, Snapshot::read);
    }

    /** The same, whatever the directories above it say. */
    static Snapshot readAlone(Storage storage, Path location) throws IOException {
        Snapshot previous = null;
        int agreements = 0;
        for (int listings = 0; listings < MAX_LISTINGS; listings++) {
            // A listing is no single step, so one that may have overlapped a commit is believed if the next agrees.
            Optional<Snapshot> attempt = listOnce(storage, location, listings == 0);
            if (attempt.isPresent()) {
                Snapshot current = attempt.get();
                agreements = previous != null && previous.explains(current) ? agreements + 1 : 0;
                if (current.unexplained.isEmpty() || agreements > (current.missing.isEmpty() ? 0 : 1)) {
                    return current;
                }
                previous = current;
            }
        }
        throw HeapmapException.concurrentChange(
                "%s kept changing while it was listed; run the statement again".formatted(location));
    }

    /** Whether a name is one that heapmap gives a part. A master or statistics may list one that is not in the table. */
    public static boolean isPartName(String name) {
        return Names.isPart(name);
    }

    /** The same version, whose {@link #entries} are the parts that are left. */
    public Snapshot ignoringMissingParts() {
        return new Snapshot(this);
    }

    public Path location() {
        return location;
    }

    public boolean exists() {
        return exists;
    }

    /** Whether there is nothing here but what unfinished writes have left. */
    public boolean isBlank() {
        return number == 0 && shown.isEmpty();
    }

    /** Whether heapmap created a table here, and did not just index or add to another program's files. */
    public boolean holdsOwnTable() {
        return !isPartition() && !commit.origin().isEmpty();
    }

    /** Whether the location is a single file, which is then its only entry. */
    public boolean isFile() {
        return listed.size() == 1
                && listed.values().stream()
                        .anyMatch(entry -> entry.path()
                                .toUri()
                                .getPath()
                                .equals(location.toUri().getPath()));
    }

    /** Grows with each commit; 0 if heapmap has committed nothing here. */
    public long number() {
        return number;
    }

    /**
     * What a listing would give if writes took no time, by name: other programs' files, hidden ones too, and the
     * committed parts. Fails if the location or a committed part is missing, or such a part is cut short.
     */
    public List<StoredFile> entries() {
        if (!exists) {
            throw Storage.noSuchLocation(location);
        }
        if (!missing.isEmpty() && !ignoresMissing) {
            throw HeapmapException.badData(
                    "%s/%s was committed to the table and is missing; restore it, or set ignore_missing_files = true to read the parts that are left"
                            .formatted(location, missing.get(0)));
        }
        for (CommittedPart part : commit.parts()) {
            Optional.ofNullable(shown.get(part.name()))
                    .filter(entry -> !entry.directory())
                    .ifPresent(part::checkWhole);
        }
        return presentEntries();
    }

    /** As {@link #entries}, but it never fails. */
    public List<StoredFile> presentEntries() {
        return List.copyOf(shown.values());
    }

    /** The names of the committed parts that are not there. */
    public List<String> missing() {
        return List.copyOf(missing);
    }

    /** The parts that heapmap committed, oldest first. */
    public List<CommittedPart> parts() {
        return commit.parts();
    }

    /** The entries that are neither hidden nor committed parts. */
    public List<StoredFile> foreignEntries() {
        return shown.values().stream()
                .filter(entry -> !entry.hidden() && !parts.containsKey(entry.name()))
                .toList();
    }

    /** What the format recorded of the whole table. */
    public Map<String, String> properties() {
        return commit.properties();
    }

    /** A hidden file that commits attach, such as the statistics: this commit's, even before it has got its name. */
    public Optional<StoredFile> attachment(String name) {
        return Optional.ofNullable(commit.attachments().get(name))
                .flatMap(this::listed)
                .or(() -> listed(name));
    }

    /** The hidden entries by name. What the commit attaches is there under the name that it is to get. */
    public Map<String, StoredFile> hiddenEntries() {
        Map<String, StoredFile> hidden = new TreeMap<>(Maps.filterValues(shown, StoredFile::hidden));
        commit.attachments().keySet().forEach(name -> attachment(name).ifPresent(file -> hidden.put(name, file)));
        return hidden;
    }

    /** Whether the directory lies in a table that has partitions, whose commits are its own. */
    public boolean isPartition() {
        return table != null;
    }

    /** The names of the {@code name=value} directories with which the table was committed, outermost first. */
    public List<String> partitionedBy() {
        return table().commit.layout().columns();
    }

    /** How many levels of its table's directories lie above it, or are it. */
    public int depth() {
        return PartitionNames.depth(partition);
    }

    /** The committed parts of each of this table's partitions. It lists none. */
    public Map<String, List<CommittedPart>> partsByPartition() {
        return Maps.transformValues(commit.layout().partitions(), Commit.Partition::parts);
    }

    /** The {@code name=value} directories in this one, with any that hold committed parts and are missing. */
    public SortedSet<String> levelsBelow() {
        SortedSet<String> names =
                new TreeSet<>(Maps.filterValues(shown, Snapshot::isLevel).keySet());
        String prefix = PartitionNames.join(partition, "");
        table().commit
                .layout()
                .partitions()
                .subMap(prefix, prefix + Character.MAX_VALUE)
                .forEach((name, content) -> {
                    if (!content.parts().isEmpty()) {
                        names.add(name.substring(prefix.length()).split("/", 2)[0]);
                    }
                });
        return names;
    }

    /** The rows of some of this table's parts, given by their paths from it; absent unless all were counted. */
    public OptionalLong rowsOf(List<String> paths) {
        Map<String, Optional<Long>> counts = new HashMap<>();
        parts().forEach(part -> counts.put(part.name(), part.rows()));
        partsByPartition()
                .forEach((name, some) ->
                        some.forEach(part -> counts.put(PartitionNames.join(name, part.name()), part.rows())));
        List<Long> known = paths.stream()
                .flatMap(path -> counts.getOrDefault(path, Optional.empty()).stream())
                .toList();
        return known.size() < paths.size()
                ? OptionalLong.empty()
                : OptionalLong.of(known.stream().mapToLong(Long::longValue).sum());
    }

    /** Whether there are rows here, or should be. */
    public boolean hasParts() {
        return !parts.isEmpty() || !foreignEntries().isEmpty();
    }

    /** The committed part that a listing has found under a name, which differs from its own only before it is published. */
    public Optional<CommittedPart> part(String listedName) {
        return Optional.ofNullable(parts.get(listedName))
                .or(() -> HiddenPart.STAGED
                        .partNamed(listedName)
                        .flatMap(staged -> commit.parts().stream()
                                .filter(part -> staged.equals(part.writtenAs()))
                                .findFirst()));
    }

    static boolean isLevel(StoredFile entry) {
        return entry.directory() && !entry.hidden() && PartitionNames.isLevel(entry.name());
    }

    Snapshot table() {
        return table == null ? this : table;
    }

    String partition() {
        return partition;
    }

    /** One of this table's partitions, given its listing. */
    Snapshot withPartition(String name, List<StoredFile> entries, boolean renames) {
        return new Snapshot(
                PartitionNames.directory(location, name), true, entries, number, commit.in(name), renames, this, name);
    }

    /** Whether the commit accounts for the listing. */
    boolean isExplained() {
        return unexplained.isEmpty();
    }

    Commit commit() {
        return commit;
    }

    Optional<StoredFile> listed(String name) {
        return Optional.ofNullable(listed.get(name));
    }

    Optional<StoredFile> listed(HiddenPart state, String part) {
        return state.namesOf(part).stream()
                .flatMap(name -> listed(name).stream())
                .findFirst();
    }

    Collection<StoredFile> listed() {
        return listed.values();
    }

    /** What writes have made that this commit does not account for: they are running, failed, or left it over. */
    List<StoredFile> uncommitted() {
        return uncommitted;
    }

    Path child(String name) {
        return Locations.child(location, name);
    }

    /** A part by the name that it has once it is published; {@link Storage} finds it under its hidden one. */
    Optional<StoredFile> locate(CommittedPart part) {
        // Where a move is a copy, the original is the one that is known to be complete.
        return listed(HiddenPart.STAGED, part.uniqueName())
                .map(staged -> part.writtenAs() != null
                        ? staged
                        : staged.at(Locations.child(staged.path().getParent(), part.name())))
                .or(() -> listed(part.name()))
                // A partition is listed after its commit is read.
                .or(() -> listed(HiddenPart.SUPERSEDED, part.name())
                        .filter(old -> isPartition())
                        .map(old -> old.at(child(part.name()))));
    }

    /** MinIO may list an object that is being made or deleted as a directory. */
    static List<StoredFile> list(Storage storage, Path location) throws IOException {
        List<StoredFile> entries = storage.list(location);
        return storage.renames(location)
                ? entries
                : entries.stream()
                        .filter(entry -> !(entry.directory() && Names.isOfAFile(entry.name())))
                        .toList();
    }

    private static Optional<Snapshot> listOnce(Storage storage, Path location, boolean cached) throws IOException {
        List<StoredFile> entries;
        try {
            entries = list(storage, location);
        } catch (FileNotFoundException absent) {
            return Optional.of(new Snapshot(location, false, List.of(), 0, Commit.NONE, true, null, ""));
        }
        boolean renames = storage.renames(location);
        StoredFile latest = null;
        long number = 0;
        for (StoredFile entry : entries) {
            long candidate = Names.commitNumber(entry.name()).orElse(0);
            if (candidate > number) {
                latest = entry;
                number = candidate;
            }
        }
        Commit commit = latest == null ? Commit.NONE : cached ? COMMITS.getIfPresent(latest) : null;
        if (commit == null) {
            commit = Commit.read(storage, latest).orElse(null);
            if (commit == null) {
                return Optional.empty();
            }
            COMMITS.put(latest, commit);
        }
        return Optional.of(new Snapshot(location, true, entries, number, commit, renames, null, ""));
    }

    private void classify(StoredFile entry, Set<String> stems, Set<String> knownWrites, boolean renames) {
        String name = entry.name();
        if (parts.containsKey(name)
                || commit.superseded().containsKey(name)
                || Names.commitNumber(name).isPresent()) {
            return;
        }
        Optional<String> superseded = HiddenPart.SUPERSEDED.partNamed(name);
        if (superseded.isPresent()) {
            if (!commit.superseded().containsKey(superseded.get())
                    && !(isPartition() && parts.containsKey(superseded.get()))) {
                unexplained.add(name);
            }
            return;
        }
        Optional<String> write = Names.writeOf(name);
        if (write.isEmpty() || (!entry.hidden() && !Names.isPart(name))) {
            shown.put(name, entry);
        } else if (!entry.hidden()) {
            // Where parts are hidden until their commit, one that no commit lists is a user's copy.
            if (listed.containsKey(Names.marker(write.get())) || (!renames && knownWrites.contains(write.get()))) {
                uncommitted.add(entry);
            } else {
                shown.put(name, entry);
                unexplained.add(name);
            }
        } else if (Names.stemIn(name).filter(stems::contains).isPresent()) {
            if (HiddenPart.STAGED.partNamed(name).isEmpty()) {
                shown.put(name, entry);
            }
        } else if (!commit.attachments().containsValue(name)) {
            uncommitted.add(entry);
            if (number == 0 && !isPartition()) {
                // The first commit may be hiding parts that no commit lists.
                unexplained.add(write.get());
            }
        }
    }

    private boolean explains(Snapshot later) {
        return number == later.number && unexplained.containsAll(later.unexplained);
    }

    /** The names of the parts that hold the table's rows, whoever wrote them. */
    Stream<String> partNames() {
        return Stream.concat(
                parts.keySet().stream(),
                foreignEntries().stream().filter(entry -> !isLevel(entry)).map(StoredFile::name));
    }
}
