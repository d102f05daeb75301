package io.heapmap.table;

import io.heapmap.storage.Storage;
import io.heapmap.storage.StoredFile;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.hadoop.fs.Path;

/** A kind of table: the value of the {@code format} property. Thread-safe, and may own a cache. */
public interface TableFormat {
    String name();

    List<TableProperty> properties();

    /** Whether a location for which the user named no format holds this one. */
    boolean recognizes(Storage storage, StoredFile location, Map<String, String> properties) throws IOException;

    /** Checks the properties and reads nothing, since every task opens its table again. */
    Table open(Storage storage, TableSpec spec);

    /** The same, for a format whose columns are the definition's. Those are any of what {@link #define} offered. */
    default Table open(Storage storage, TableDefinition definition) {
        return open(storage, definition.spec());
    }

    /**
     * Opens the partitions of one table, each by its own spec.
     *
     * @param first the directory of the first, for a format that holds the others to it; finding it takes listings
     */
    default Function<TableSpec, Table> partitionOpener(Storage storage, TableDefinition table, Supplier<Path> first) {
        return partition -> open(storage, table.withSpec(partition));
    }

    /**
     * Looks at the files of a table that is being defined, and fails if they plainly cannot be read.
     *
     * @param locations the table's location or, if it is partitioned, some of its partitions' directories
     * @param declared the user's columns, if any; their types win where the files do not fix one
     * @return the spec with what was learnt from the files, and every column on offer
     */
    default TableDefinition define(Storage storage, TableSpec spec, List<Path> locations, List<Column> declared)
            throws IOException {
        Table table = open(storage, spec.at(locations.get(0)));
        table.validate();
        return new TableDefinition(spec, table.columns(), null);
    }

    /** How many of a table's partitions {@link #define} is to be given. */
    default int sampledPartitions(TableSpec spec) {
        return 1;
    }
}
