package io.heapmap.shapes;

import io.heapmap.master.Cells;
import io.heapmap.master.DirectoryIndex;
import io.heapmap.master.IndexedFile;
import io.heapmap.master.Summary;
import io.heapmap.master.Window;
import io.heapmap.storage.StoredFile;
import io.heapmap.table.Filter;
import io.heapmap.table.Metric;
import io.heapmap.table.ScanMetrics;
import io.heapmap.table.TableSplit;
import io.heapmap.table.Value;
import io.heapmap.text.Compression;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Decides which files a filter needs, and cuts them into splits. */
final class ShapesPlanner {
    /** The first split alone skips the header, so it must hold all of it. */
    private static final long LEAST_SPLIT_WITH_HEADER = 64 << 10;

    private final DirectoryIndex index;
    private final ShapesOptions options;
    private final Filter filter;
    private final Window window;
    private final Cells.Corner corner;

    ShapesPlanner(DirectoryIndex index, ShapesOptions options, Filter filter) {
        this.index = index;
        this.options = options;
        this.filter = filter;
        window = new Window(filter);
        // Choosing files by name is exact only if each record is read from the file whose name it carries.
        corner = filter.constrains(ShapesCursor.FILENAME) ? Cells.Corner.NONE : window.corner();
    }

    /** The files to read. Those left out are counted. */
    List<IndexedFile> neededFiles(ScanMetrics metrics) {
        List<IndexedFile> needed = new ArrayList<>();
        long files = 0;
        long records = 0;
        for (IndexedFile file : index.files()) {
            if (file.stored().isEmpty()) {
                continue;
            }
            if (filter.ranges(ShapesCursor.FILENAME).contains(Value.of(file.name())) && windowNeeds(file)) {
                needed.add(file);
            } else {
                files++;
                records += file.freshListing()
                        .map(IndexedFile.Listing::recordCount)
                        .orElse(0L);
            }
        }
        metrics.add(Metric.FILES_SKIPPED, files);
        metrics.add(Metric.RECORDS_SKIPPED, records);
        return needed;
    }

    private boolean windowNeeds(IndexedFile file) {
        if (file.cell() && file.summary().isEmpty()) {
            // A cell's records may reach beyond it, and after a change it may have to report its neighbours'.
            return !index.cellsIntact()
                    || window.mayBeReportedBy(file.listing().orElseThrow().bounds(), corner);
        }
        return file.freshListing()
                .map(listing -> window.mayAdmitAnyWithin(listing.bounds()))
                .orElse(true);
    }

    List<TableSplit> scanSplits(IndexedFile file, long splitSize) {
        Optional<Summary> summary = file.summary();
        return splits(file, splitSize, index.replicatingMaster().map(master -> {
            if (summary.isPresent()) {
                return new Replicas.Plan(
                        master, Cells.Corner.NONE, summary.get().irregular());
            }
            return index.cellsIntact() ? new Replicas.Plan(master, corner, false) : Replicas.Plan.verifying(master);
        }));
    }

    /** A refresh always verifies copies: its statistics are believed for as long as the files stay as they are. */
    List<TableSplit> refreshSplits(IndexedFile file, long splitSize) {
        return splits(file, splitSize, index.replicatingMaster().map(Replicas.Plan::verifying));
    }

    private List<TableSplit> splits(IndexedFile file, long splitSize, Optional<Replicas.Plan> cellPlan) {
        StoredFile stored = file.stored().orElseThrow();
        Optional<Replicas.Plan> replicas = cellPlan.filter(plan -> file.cell());
        long size = options.syntax().headerLines() > 0 ? Math.max(splitSize, LEAST_SPLIT_WITH_HEADER) : splitSize;
        // Verifying counts equal lines through the whole file.
        boolean whole = !Compression.of(stored).splittable()
                || replicas.filter(Replicas.Plan::verify).isPresent();
        return TableSplit.cover(
                stored,
                whole ? stored.length() : size,
                replicas.map(Replicas.Plan::details).orElse(Map.of()));
    }
}
