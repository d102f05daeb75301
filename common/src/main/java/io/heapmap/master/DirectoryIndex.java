package io.heapmap.master;

import io.heapmap.HeapmapException;
import io.heapmap.master.IndexedFile.Listing;
import io.heapmap.master.IndexedFile.Status;
import io.heapmap.storage.Storage;
import io.heapmap.storage.StoredFile;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.hadoop.fs.Path;

/** One listing of a directory, set beside its master and statistics. This is where a file is judged fresh. */
public final class DirectoryIndex {
    /**
     * How a table reads the directory.
     *
     * @param usualGeometry whether the geometry is where SpatialHadoop looks for it, so that its masters apply
     */
    public record Reading(LineSyntax syntax, boolean usualGeometry, boolean skipsBadLines, boolean trustsIndex) {}

    private final StoredFile location;
    private final Reading reading;
    private final Optional<StoredFile> master;
    private final Map<String, StoredFile> present = new HashMap<>();
    private final Map<String, Listing> inMaster = new HashMap<>();
    private final Map<String, Statistics.Entry> inStatistics = new HashMap<>();
    private final List<IndexedFile> files;
    private final boolean cellsIntact;
    private boolean masterApplies;

    public DirectoryIndex(Storage storage, Path path, Reading reading) throws IOException {
        this.reading = reading;
        location = storage.require(path);
        List<StoredFile> entries = location.directory() ? storage.list(path) : List.of();
        master = MasterKind.find(entries);
        if (master.map(MasterKind::of).orElse(null) == MasterKind.BINARY) {
            throw binaryIndex(master.get());
        }
        // A single file is listed too, since only a listing has block locations.
        List<StoredFile> data = location.directory()
                ? entries.stream().filter(entry -> !entry.hidden()).toList()
                : storage.list(path);
        data.forEach(this::addDataFile);
        masterApplies = reading.usualGeometry() || reading.trustsIndex();
        readMaster(storage);
        readStatistics(storage, entries);

        boolean cellsSummarized = inMaster.keySet().stream().allMatch(this::matchesStatistics);
        cellsIntact = inMaster.keySet().stream().allMatch(this::describedByMaster);
        SortedSet<String> names = new TreeSet<>(present.keySet());
        names.addAll(inMaster.keySet());
        names.addAll(inStatistics.keySet());
        files = names.stream().map(name -> judge(name, cellsSummarized)).toList();
    }

    /** By name, missing ones too. */
    public List<IndexedFile> files() {
        return files;
    }

    public Optional<StoredFile> replicatingMaster() {
        return master.filter(file -> MasterKind.of(file) == MasterKind.REPLICATING);
    }

    /** Whether every file that the master lists is as its index wrote it, so that each copy of a record is there. */
    public boolean cellsIntact() {
        return cellsIntact;
    }

    public StoredFile location() {
        return location;
    }

    Optional<StoredFile> master() {
        return master;
    }

    LineSyntax syntax() {
        return reading.syntax();
    }

    private void addDataFile(StoredFile file) {
        if (file.directory()) {
            throw HeapmapException.invalidRequest(
                    "%s is a directory, and a shapes table reads only the files directly in its location; make a table over it, and move it away or start its name with _"
                            .formatted(file.location()));
        }
        if (file.name().endsWith(".rtree")) {
            throw binaryIndex(file);
        }
        present.put(file.name(), file);
    }

    private static HeapmapException binaryIndex(StoredFile file) {
        return HeapmapException.invalidRequest(
                "%s belongs to an rtree or r+tree index, whose data files are binary; read its master with format = 'master', or index the data again as str or str+"
                        .formatted(file.location()));
    }

    private void readMaster(Storage storage) throws IOException {
        if (master.isEmpty()) {
            return;
        }
        try {
            for (Partition line : MasterReader.readAll(storage, master.get())) {
                inMaster.merge(line.filename(), new Listing(line.bounds(), line.recordCount()), Listing::plus);
            }
        } catch (HeapmapException | IOException e) {
            // Only a replicating master has a part in the answer; without any other, files are just read.
            if (replicatingMaster().isPresent()) {
                throw e;
            }
        }
    }

    private void readStatistics(Storage storage, List<StoredFile> entries) {
        Optional<StoredFile> file = entries.stream()
                .filter(entry -> entry.name().equals(Statistics.NAME))
                .findFirst();
        Optional<Statistics> statistics;
        try {
            statistics = file.isEmpty() ? Optional.empty() : Statistics.read(storage, file.get());
        } catch (HeapmapException | IOException outOfReach) {
            // They may know better than the master's time does.
            masterApplies = false;
            return;
        }
        statistics.ifPresent(found -> {
            FileVersion cells = replicatingMaster().map(FileVersion::of).orElse(null);
            if (!found.syntax().equals(reading.syntax())) {
                // The refresh that wrote them wrote the heap master too, from other fields or lines.
                masterApplies &= master.map(MasterKind::of).orElse(null) != MasterKind.HEAP;
            } else if (Objects.equals(found.replicatingMaster(), cells)) {
                found.files().forEach(entry -> inStatistics.put(entry.file().name(), entry));
            }
        });
    }

    private IndexedFile judge(String name, boolean cellsSummarized) {
        Optional<StoredFile> stored = Optional.ofNullable(present.get(name));
        Optional<Summary> recorded = Optional.ofNullable(inStatistics.get(name)).map(Statistics.Entry::summary);
        boolean cell = replicatingMaster().isPresent() && inMaster.containsKey(name);
        boolean unchanged = stored.isPresent() && matchesStatistics(name);
        // Which records a cell reports depends on the other cells' files.
        Optional<Summary> summary = recorded.filter(known -> unchanged && (!cell || cellsSummarized));

        Optional<Listing> fromStatistics = recorded.map(known -> new Listing(known.extent(), known.records()));
        Optional<Listing> fromMaster = Optional.ofNullable(inMaster.get(name));
        Optional<Listing> listing = summary.isPresent() ? fromStatistics : fromMaster.or(() -> fromStatistics);
        Status status;
        if (stored.isEmpty()) {
            status = Status.MISSING;
        } else if (unchanged || describedByMaster(name)) {
            status = Status.FRESH;
        } else {
            status = listing.isPresent() ? Status.STALE : Status.UNLISTED;
        }
        return new IndexedFile(name, stored, status, listing, summary, cell);
    }

    /** Whether the file is just as the last refresh found it, which may be absent. */
    private boolean matchesStatistics(String name) {
        StoredFile file = present.get(name);
        Statistics.Entry entry = inStatistics.get(name);
        if (file == null || entry == null) {
            return file == null && entry == null;
        }
        return entry.file().equals(FileVersion.of(file)) && readsAlike(entry);
    }

    private boolean describedByMaster(String name) {
        StoredFile file = present.get(name);
        if (!masterApplies || file == null || !inMaster.containsKey(name)) {
            return false;
        }
        Statistics.Entry entry = inStatistics.get(name);
        if (reading.trustsIndex()) {
            return entry == null || (entry.file().length() == file.length() && readsAlike(entry));
        }
        // The statistics also catch a replacement that kept an old time, as mv and cp -p do.
        return file.modified() <= master.orElseThrow().modified() && (entry == null || matchesStatistics(name));
    }

    /** A table that fails on bad lines must get to see those that another table's refresh passed over. */
    private boolean readsAlike(Statistics.Entry entry) {
        return entry.summary().badLines() == 0 || reading.skipsBadLines();
    }
}
