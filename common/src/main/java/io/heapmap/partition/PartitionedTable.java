package io.heapmap.partition;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.heapmap.table.Column;
import io.heapmap.table.ColumnEstimate;
import io.heapmap.table.ColumnType;
import io.heapmap.table.DirectoryWrites;
import io.heapmap.table.Estimate;
import io.heapmap.table.Filter;
import io.heapmap.table.Partitions;
import io.heapmap.table.RowCursor;
import io.heapmap.table.ScanMetrics;
import io.heapmap.table.SupportsWrite;
import io.heapmap.table.Table;
import io.heapmap.table.TableSplit;
import io.heapmap.table.Value;
import io.heapmap.table.ValueSink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rows of all partitions' tables, each with its partition's values. Those hide a field of the same name. */
final class PartitionedTable implements Table, Partitions {
    private static final String PARTITION = "partition";

    private final PartitionTree tree;
    private final Function<String, Table> opener;
    private final Function<DirectoryWrites, SupportsWrite> writes;

    /** Never read: it only says what any partition's table can do. */
    private final Table prototype;

    private final Map<String, Table> opened = new ConcurrentHashMap<>();

    /** The opener is given a partition's name, which is empty for the location itself. */
    PartitionedTable(
            PartitionTree tree, Function<String, Table> opener, Function<DirectoryWrites, SupportsWrite> writes) {
        this.writes = writes;
        this.tree = tree;
        this.opener = opener;
        this.prototype = opener.apply("");
    }

    static List<Column> without(List<Column> columns, List<Column> left) {
        Set<String> names = left.stream().map(Column::name).collect(Collectors.toSet());
        return columns.stream().filter(column -> !names.contains(column.name())).toList();
    }

    static String partitionOf(TableSplit split) {
        return split.details().get(PARTITION);
    }

    @Override
    public List<String> names(Filter filter) throws IOException {
        return tree.partitions(filter, Integer.MAX_VALUE);
    }

    @Override
    public List<Column> partitionColumns() {
        return tree.columns();
    }

    @Override
    public void writeValue(String partition, int column, ValueSink sink) {
        PartitionValues.write(tree.value(partition, column), sink);
    }

    @Override
    public Table table(String partition) {
        return opened.computeIfAbsent(partition, opener);
    }

    @Override
    public Filter inFiles(Filter filter) {
        Set<String> own = namesOf(column -> true);
        return new Filter(
                ImmutableMap.copyOf(Maps.filterKeys(filter.columns(), name -> !own.contains(name))),
                ImmutableMap.copyOf(Maps.filterKeys(filter.orNull(), name -> !own.contains(name))),
                filter.spatial());
    }

    @Override
    public List<Column> columns() throws IOException {
        return Stream.concat(without(first().columns(), tree.columns()).stream(), tree.columns().stream())
                .toList();
    }

    @Override
    public void validate() throws IOException {
        for (String partition : tree.partitions(Filter.ALL, 1)) {
            table(partition).validate();
        }
    }

    @Override
    public Optional<String> geometryColumn() {
        return prototype.geometryColumn();
    }

    @Override
    public long cost(TableSplit split) {
        return table(partitionOf(split)).cost(split);
    }

    @Override
    public Set<String> filterColumns() {
        return Sets.union(prototype.filterColumns(), namesOf(column -> !column.longDecimal()));
    }

    @Override
    public Set<String> exactFilterColumns() {
        // SQL compares NaN otherwise than a filter does.
        return Sets.union(
                prototype.exactFilterColumns(),
                namesOf(column -> !column.longDecimal()
                        && column.type() != ColumnType.REAL
                        && column.type() != ColumnType.DOUBLE));
    }

    @Override
    public List<TableSplit> plan(Filter filter, long splitSize, ScanMetrics metrics) throws IOException {
        List<TableSplit> splits = new ArrayList<>();
        for (String partition : names(filter)) {
            table(partition)
                    .plan(inFiles(filter), splitSize, metrics)
                    .forEach(split -> splits.add(split.withDetail(PARTITION, partition)));
        }
        return splits;
    }

    @Override
    public Optional<Estimate> estimate(Filter filter) throws IOException {
        List<String> names = names(filter);
        return prototype
                .estimateEach(Lists.transform(names, this::table), inFiles(filter))
                .map(estimates -> {
                    Estimate all = estimates.stream().reduce(Estimate.NO_ROWS, Estimate::plus);
                    for (int level = 0; level < tree.columns().size(); level++) {
                        all = all.with(tree.columns().get(level).name(), estimateLevel(level, names, estimates));
                    }
                    return all;
                });
    }

    private ColumnEstimate estimateLevel(int level, List<String> names, List<Estimate> estimates) {
        // In order, so that no value lies in the span of those before it, and each counts as another.
        Map<Value, Double> rows = new TreeMap<>();
        for (int i = 0; i < names.size(); i++) {
            double inPartition = estimates.get(i).rows();
            tree.value(names.get(i), level).ifPresent(value -> rows.merge(value, inPartition, Double::sum));
        }
        return rows.entrySet().stream()
                .map(value -> ColumnEstimate.ofConstant(value.getValue(), Optional.of(value.getKey())))
                .reduce(ColumnEstimate.ofConstant(0, Optional.empty()), ColumnEstimate::plus);
    }

    @Override
    public RowCursor read(TableSplit split, List<Column> columns, Filter filter, ScanMetrics metrics)
            throws IOException {

        List<String> levels = tree.columns().stream().map(Column::name).toList();
        List<Column> inFiles = without(columns, tree.columns());
        int[] sources = columns.stream().mapToInt(inFiles::indexOf).toArray();
        List<Optional<Value>> values = columns.stream()
                .map(column -> levels.indexOf(column.name()))
                .map(level -> level < 0 ? Optional.<Value>empty() : tree.value(partitionOf(split), level))
                .toList();
        return new PartitionCursor(
                table(partitionOf(split)).read(split, inFiles, inFiles(filter), metrics), sources, values);
    }

    @Override
    public Optional<Table> sideTable(String suffix) {
        return prototype
                .sideTable(suffix)
                .map(side -> new PartitionedTable(
                        sideTree(suffix, side),
                        name -> table(name).sideTable(suffix).orElseThrow(),
                        writes));
    }

    /** A spatial table's lists of files and blocks keep all their own columns, and the first has the missing files too. */
    private PartitionTree sideTree(String suffix, Table side) {
        if (geometryColumn().isEmpty() || !(suffix.equals("files") || suffix.equals("blocks"))) {
            return tree;
        }
        try {
            return (suffix.equals("files") ? tree.withLost() : tree).beside(side.columns());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public <T> Optional<T> capability(Class<T> type) {
        return type == SupportsWrite.class
                ? prototype.capability(DirectoryWrites.class).map(writes).map(type::cast)
                : prototype.capabilityOver(this, type);
    }

    private Table first() throws IOException {
        return tree.partitions(Filter.ALL, 1).stream()
                .findFirst()
                .map(this::table)
                .orElse(prototype);
    }

    private Set<String> namesOf(Predicate<Column> kind) {
        return tree.columns().stream().filter(kind).map(Column::name).collect(Collectors.toSet());
    }
}
