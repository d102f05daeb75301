package io.heapmap.table;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What an engine schedules, and sends to a worker as JSON. Engines collect metrics from tasks only, so the first task
 * carries those of planning, and a scan that skips everything still has one task, without a split.
 *
 * @param split null if there is nothing to read
 */
public record ScanTask(TableSplit split, Map<Metric, Long> planningMetrics) {
    public static List<ScanTask> plan(Table table, Filter filter, long splitSize) throws IOException {
        ScanMetrics metrics = new ScanMetrics();
        List<TableSplit> splits = table.plan(filter, splitSize, metrics);
        List<ScanTask> tasks = new ArrayList<>();
        tasks.add(new ScanTask(splits.isEmpty() ? null : splits.get(0), metrics.snapshot()));
        splits.stream().skip(1).forEach(split -> tasks.add(new ScanTask(split, Map.of())));
        return tasks;
    }

    public Optional<TableSplit> work() {
        return Optional.ofNullable(split);
    }

    public RowCursor open(Table table, List<Column> columns, Filter filter, ScanMetrics metrics) throws IOException {
        planningMetrics.forEach(metrics::add);
        return split == null
                ? new RowLayout<Void>().cursor(List.of(), List.of())
                : table.read(split, columns, filter, metrics);
    }
}
