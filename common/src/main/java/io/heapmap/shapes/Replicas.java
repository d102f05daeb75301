package io.heapmap.shapes;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.hash.HashCode;
import io.heapmap.geometry.Bounds;
import io.heapmap.master.Cells;
import io.heapmap.master.MasterReader;
import io.heapmap.storage.Json;
import io.heapmap.storage.Locations;
import io.heapmap.storage.Storage;
import io.heapmap.storage.StoredFile;
import io.heapmap.table.ScanMetrics;
import io.heapmap.table.TableSplit;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Picks, among the copies that a replicating index made of a record, the one that is returned.
 *
 * <p>While all files are as the index wrote them, the cell that holds the record's reference point returns it. After
 * a change that cell's file may no longer have it, so a copy is dropped only if a file with a better right really does.
 */
final class Replicas {
    /**
     * What the planner tells the reader of a cell.
     *
     * @param verify whether to look for copies in the other files instead of trusting the cells
     */
    record Plan(StoredFile master, Cells.Corner corner, boolean verify) {
        private static final String KEY = "replicas";

        static Plan verifying(StoredFile master) {
            return new Plan(master, Cells.Corner.NONE, true);
        }

        Map<String, String> details() {
            return Map.of(KEY, Json.encode(this));
        }
    }

    private static final int BYTES_PER_FINGERPRINT = 128;

    private final Storage storage;
    private final ShapesOptions options;
    private final ScanMetrics metrics;
    private final Plan plan;
    private final Cells cells;
    private final Map<String, Multiset<HashCode>> sharedByRival = new HashMap<>();
    private final Multiset<HashCode> seen = HashMultiset.create();
    private boolean irregular;

    private Replicas(Storage storage, ShapesOptions options, ScanMetrics metrics, Plan plan, Cells cells) {
        this.storage = storage;
        this.options = options;
        this.metrics = metrics;
        this.plan = plan;
        this.cells = cells;
    }

    /** Nothing if the split's file is no cell of a replicating index. */
    static Optional<Replicas> of(Storage storage, ShapesOptions options, TableSplit split, ScanMetrics metrics)
            throws IOException {
        if (!split.details().containsKey(Plan.KEY)) {
            return Optional.empty();
        }
        Plan plan = Json.decode(split.details().get(Plan.KEY), Plan.class);
        return Cells.seenFrom(split.file().name(), MasterReader.readAll(storage, plan.master()))
                .map(cells -> new Replicas(storage, options, metrics, plan, cells));
    }

    boolean reports(RecordReader reader) throws IOException {
        Bounds record = reader.record().bounds();
        if (record.isEmpty()) {
            return true;
        }
        boolean byCells =
                cells.reporter(record, plan.corner()).order() == cells.own().order();
        if (!plan.verify()) {
            return byCells;
        }
        boolean verified = noRivalHolds(reader);
        irregular |= verified != byCells;
        return verified;
    }

    /** The file that returns a record when there is no window, so that a window never changes {@code filename}. */
    String home(Bounds record) {
        return (plan.verify() || record.isEmpty() ? cells.own() : cells.reporter(record, Cells.Corner.NONE)).filename();
    }

    /** Whether verifying has so far given another result than the cells alone. */
    boolean irregular() {
        return irregular;
    }

    long memoryBytes() {
        long fingerprints = seen.size()
                + sharedByRival.values().stream().mapToLong(Multiset::size).sum();
        return fingerprints * BYTES_PER_FINGERPRINT;
    }

    private boolean noRivalHolds(RecordReader reader) throws IOException {
        List<Cells.Cell> rivals = cells.rivals(reader.record().bounds());
        if (rivals.isEmpty()) {
            return true;
        }
        // Equal lines are different records, so the nth of them here is a copy only of an nth elsewhere.
        HashCode line = reader.fingerprint();
        int earlier = seen.add(line, 1);
        for (Cells.Cell rival : rivals) {
            if (!sharedByRival.containsKey(rival.filename())) {
                sharedByRival.put(rival.filename(), linesThatMeetOwnCell(rival.filename()));
            }
            if (sharedByRival.get(rival.filename()).count(line) > earlier) {
                return false;
            }
        }
        return true;
    }

    private Multiset<HashCode> linesThatMeetOwnCell(String filename) throws IOException {
        Multiset<HashCode> lines = HashMultiset.create();
        Optional<StoredFile> file = dataFile(filename);
        if (file.isPresent()) {
            try (RecordReader reader =
                    new RecordReader(storage, options, TableSplit.whole(file.get(), Map.of()), metrics)) {
                while (reader.next()) {
                    if (reader.record()
                            .bounds()
                            .toRectangle()
                            .filter(cells.own().bounds()::intersects)
                            .isPresent()) {
                        lines.add(reader.fingerprint());
                    }
                }
            }
        }
        return lines;
    }

    /** A master's names are only ever names of files in its own directory. */
    private Optional<StoredFile> dataFile(String filename) throws IOException {
        if (filename.contains("/") || filename.startsWith(".")) {
            return Optional.empty();
        }
        return storage.find(Locations.child(plan.master().path().getParent(), filename))
                .filter(file -> !file.hidden() && file.length() > 0);
    }
}
