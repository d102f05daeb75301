package io.heapmap.partition;

import static io.heapmap.table.TableProperty.PARTITIONED_BY;

import io.heapmap.HeapmapException;
import io.heapmap.storage.Storage;
import io.heapmap.storage.StoredFile;
import io.heapmap.table.Column;
import io.heapmap.table.ColumnType;
import io.heapmap.table.Filter;
import io.heapmap.table.SpatialColumns;
import io.heapmap.table.Table;
import io.heapmap.table.TableDefinition;
import io.heapmap.table.TableFormat;
import io.heapmap.table.TableProperty;
import io.heapmap.table.TableSpec;
import io.heapmap.table.WrittenDefinition;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** A format whose tables may also lie in {@code name=value} directories. Any other table is the format's own. */
public record PartitionedFormat(TableFormat format) implements TableFormat {

    @Override
    public String name() {
        return format.name();
    }

    @Override
    public List<TableProperty> properties() {
        return format.properties();
    }

    @Override
    public boolean recognizes(Storage storage, StoredFile location, Map<String, String> properties) throws IOException {
        if (holdsFormat(storage, location, properties)) {
            return true;
        }
        List<Column> columns = columns(PartitionTree.columnNames(storage, location), List.of());
        TableSpec spec = new TableSpec(name(), location.location(), properties);
        List<Path> first = columns.isEmpty() ? List.of() : sample(storage, spec, columns, 1);
        // The entries fail with the cure if a committed partition is gone.
        return !first.isEmpty()
                && !spec.at(first.get(0)).snapshot(storage).entries().isEmpty()
                && holdsFormat(storage, storage.require(first.get(0)), properties);
    }

    private boolean holdsFormat(Storage storage, StoredFile location, Map<String, String> properties)
            throws IOException {
        return format.recognizes(storage, location, properties)
                || (location.directory()
                        && WrittenDefinition.read(storage, location.path(), name())
                                .isPresent());
    }

    @Override
    public Table open(Storage storage, TableSpec spec) {
        List<Column> columns = columns(spec.partitionedBy(), List.of());
        return columns.isEmpty()
                ? format.open(storage, spec.with(PARTITIONED_BY, null))
                : open(storage, spec, columns, (query, tree) -> partition -> format.open(query, partition));
    }

    @Override
    public Table open(Storage storage, TableDefinition definition) {
        List<Column> columns = columns(definition.spec().partitionedBy(), definition.columns());
        TableDefinition inFiles = new TableDefinition(
                definition.spec().with(PARTITIONED_BY, null),
                PartitionedTable.without(definition.columns(), columns),
                definition.comment());
        return columns.isEmpty()
                ? format.open(storage, inFiles)
                : open(
                        storage,
                        definition.spec(),
                        columns,
                        (query, tree) -> format.partitionOpener(query, inFiles, tree::firstDirectory));
    }

    private Table open(
            Storage storage,
            TableSpec spec,
            List<Column> columns,
            BiFunction<Storage, PartitionTree, Function<TableSpec, Table>> openers) {
        // All partitions are read as of one commit.
        Storage query = storage.forQuery();
        PartitionTree tree = new PartitionTree(query, spec, columns);
        Function<TableSpec, Table> opener = openers.apply(query, tree);
        TableSpec plain = spec.with(PARTITIONED_BY, null);
        return new PartitionedTable(
                tree,
                partition -> opener.apply(plain.at(tree.directory(partition))),
                any -> new PartitionedWrites(query, format, spec, any));
    }

    @Override
    public TableDefinition define(Storage storage, TableSpec spec, List<Path> locations, List<Column> declared)
            throws IOException {
        List<String> names = spec.text(PARTITIONED_BY).isPresent()
                ? spec.partitionedBy()
                : PartitionTree.columnNames(storage, storage.require(spec.path()));
        TableSpec plain = spec.with(PARTITIONED_BY, null);
        if (names.isEmpty()) {
            return format.define(storage, plain, locations, declared);
        }
        Optional<WrittenDefinition> written = WrittenDefinition.read(storage, spec.path(), name());
        List<Column> columns = columns(
                names,
                Stream.concat(declared.stream(), written.stream().flatMap(known -> known.columns().stream()))
                        .toList());
        List<Path> sample = sample(storage, spec, columns, format.sampledPartitions(plain));
        if (sample.isEmpty() && written.isPresent()) {
            Map<String, String> properties = new HashMap<>(written.get().properties());
            properties.putAll(spec.properties());
            return new TableDefinition(
                    new TableSpec(spec.format(), spec.location(), properties),
                    written.get().columns(),
                    null);
        }
        if (sample.isEmpty()) {
            throw HeapmapException.invalidRequest(
                    "No partition of %s holds a file; add one, and then create the table".formatted(spec.location()));
        }
        TableDefinition inFiles = format.define(storage, plain, sample, PartitionedTable.without(declared, columns));
        return new TableDefinition(
                inFiles.spec().at(spec.path()).with(PARTITIONED_BY, String.join(",", names)),
                Stream.concat(PartitionedTable.without(inFiles.columns(), columns).stream(), columns.stream())
                        .toList(),
                null);
    }

    private static List<Path> sample(Storage storage, TableSpec table, List<Column> columns, int size)
            throws IOException {
        PartitionTree tree = new PartitionTree(storage, table, columns);
        return tree.partitions(Filter.ALL, size).stream().map(tree::directory).toList();
    }

    private static List<Column> columns(List<String> names, List<Column> declared) {
        if (names.stream().anyMatch(SpatialColumns.NAMES::contains)
                || Set.copyOf(names).size() < names.size()) {
            throw HeapmapException.invalidRequest(
                    "The partition directories %s must have different names, and none of %s; rename them"
                            .formatted(
                                    names,
                                    SpatialColumns.NAMES.stream().sorted().toList()));
        }
        return names.stream()
                .map(name -> declared.stream()
                        .filter(column -> column.name().equals(name))
                        .findFirst()
                        .orElse(new Column(name, ColumnType.VARCHAR, "From the name of the record's directory")))
                .toList();
    }
}
