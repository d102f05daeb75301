package io.heapmap.trino.write;

import io.heapmap.HeapmapException;
import io.heapmap.catalog.Definitions;
import io.heapmap.catalog.RelationName;
import io.heapmap.catalog.TableDirectories;
import io.heapmap.catalog.TablePlace;
import io.heapmap.commit.Snapshot;
import io.heapmap.commit.WriteMode;
import io.heapmap.format.TableFormats;
import io.heapmap.table.Column;
import io.heapmap.table.ColumnType;
import io.heapmap.table.SpatialColumns;
import io.heapmap.table.SupportsWrite;
import io.heapmap.table.TableDefinition;
import io.heapmap.table.TableSpec;
import io.heapmap.table.WritePlan;
import io.heapmap.trino.connector.ConnectorParts;
import io.heapmap.trino.error.Guarded;
import io.heapmap.trino.table.Comments;
import io.heapmap.trino.table.HeapmapColumnHandle;
import io.heapmap.trino.table.HeapmapTableHandle;
import io.heapmap.trino.table.Tables;
import io.trino.spi.StandardErrorCode;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.type.StandardTypes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Has a table's format plan the write that a statement asks for. Nothing is made in the store.
 *
 * @param tables those of the statement's query, so that a write replaces exactly the parts that the query reads
 */
record WritePlanning(ConnectorParts parts, Tables tables) {

    /** Trino asks for a new table's layout before it says whether the statement has OR REPLACE. */
    WriteHandle createOrReplace(ConnectorTableMetadata table) {
        if (parts.store().checkReplaceable(table.getTable()).isPresent()) {
            return plan(table, WriteMode.REPLACE);
        }
        try {
            return create(table);
        } catch (TrinoException cannotCreate) {
            try {
                return plan(table, WriteMode.REPLACE);
            } catch (TrinoException _) {
                throw cannotCreate;
            }
        }
    }

    WriteHandle create(ConnectorTableMetadata table) {
        parts.store().checkAvailable(table.getTable());
        checkHoldsNoTable(table.getTable(), given(table).spec());
        return plan(table, WriteMode.CREATE);
    }

    /** A table's files outlive its definition, so whoever creates it a second time most often wants it back. */
    private void checkHoldsNoTable(SchemaTableName name, TableSpec spec) {
        Guarded.run(spec.location(), () -> {
            tables.checkWritable("Writing a table");
            if (Snapshot.of(tables.storage(), spec.path()).holdsOwnTable()) {
                throw HeapmapException.invalidRequest(
                        "Location %s is not empty: it holds a table that heapmap wrote. Replace its rows with CREATE OR REPLACE TABLE, choose a new directory, or use it as it is: CALL %s.system.register_table(schema_name => %s, table_name => %s, location => %s)"
                                .formatted(
                                        spec.location(),
                                        quoted(parts.catalog(), "\""),
                                        quoted(name.getSchemaName(), "'"),
                                        quoted(name.getTableName(), "'"),
                                        quoted(spec.location(), "'")));
            }
        });
    }

    private static String quoted(String text, String quote) {
        return quote + text.replace(quote, quote + quote) + quote;
    }

    WriteHandle existing(HeapmapTableHandle table, WriteMode mode) {
        return plan(table.name(), mode, table.definition(), false);
    }

    SupportsWrite writes(TableDefinition definition) {
        return Guarded.call(definition.spec().location(), () -> tables.formats().writes(tables.storage(), definition));
    }

    /** Whether all that was pushed into a scan is a choice of partitions. */
    boolean choosesPartitions(HeapmapTableHandle table) {
        List<String> partitionedBy = writes(table.definition()).partitionedBy();
        return table.equals(HeapmapTableHandle.of(table.name(), table.definition())
                        .withPredicates(table.constraint(), List.of()))
                && table.constraint().getDomains().orElseThrow().keySet().stream()
                        .allMatch(column -> partitionedBy.contains(((HeapmapColumnHandle) column).name()));
    }

    /** A write in the partitions that a scan {@linkplain #choosesPartitions chooses}. */
    WriteHandle inPartitions(WriteHandle write, HeapmapTableHandle table) {
        return write.with(Guarded.call(
                table.location(), () -> writes(table.definition()).inPartitions(write.plan(), table.filter())));
    }

    /** Whether a CREATE TABLE with a column list asks for new files, and there are none yet. */
    boolean createsEmptyTable(ConnectorTableMetadata table) {
        TableSpec spec = spec(table, table.getProperties());
        boolean named = table.getProperties().get(Definitions.FORMAT.name()) != null;
        if (!named && !Guarded.call(spec.location(), () -> tables.formats().takesProperties(spec))) {
            return false;
        }
        return Guarded.call(spec.location(), () -> {
            Snapshot found = Snapshot.of(tables.storage(), spec.path());
            // Other formats need no file to be defined by, and an empty directory may be waiting for another program's.
            boolean needsFiles = !found.exists() || !named || spec.format().equals(TableFormats.DEFAULT_WRITTEN);
            return needsFiles
                    && found.isBlank()
                    && tables.open(new TableDefinition(spec, List.of(), null))
                            .capability(SupportsWrite.class)
                            .filter(SupportsWrite::createsEmptyTable)
                            .isPresent();
        });
    }

    /** A new table is checked once it is known to be written, since that reads the whole catalog. */
    void checkDirectory(WriteHandle write) {
        List<TablePlace> places = parts.store().places();
        RelationName name =
                new RelationName(write.name().getSchemaName(), write.name().getTableName());
        Guarded.run(
                write.location(),
                () -> TableDirectories.check(
                        tables.storage(), name, write.plan().write(), places));
    }

    private WriteHandle plan(ConnectorTableMetadata table, WriteMode mode) {
        return plan(
                table.getTable(),
                mode,
                given(table),
                table.getColumns().stream().anyMatch(WritePlanning::isGeometry));
    }

    private static boolean isGeometry(ColumnMetadata column) {
        return column.getName().equals(SpatialColumns.GEOMETRY)
                && column.getType().getBaseName().equalsIgnoreCase(StandardTypes.GEOMETRY);
    }

    private WriteHandle plan(SchemaTableName name, WriteMode mode, TableDefinition definition, boolean givesGeometry) {
        return Guarded.call(definition.spec().location(), () -> {
            SupportsWrite writes = tables.formats().writes(tables.storage(), definition);
            tables.checkWritable("Writing a table");
            if (!mode.definesTable()) {
                tables.openToPlan(definition);
            }
            WritePlan plan = writes.planWrite(mode, definition);
            if (mode.definesTable()) {
                parts.store().checkFits(plan.definition());
            }
            return new WriteHandle(name, definition.columns(), plan, givesGeometry);
        });
    }

    private TableDefinition given(ConnectorTableMetadata table) {
        Map<String, Object> properties = new HashMap<>(table.getProperties());
        if (properties.get(Definitions.LOCATION.name()) == null) {
            // A table that is replaced in place keeps the properties that are not named.
            Optional<TableDefinition> old =
                    parts.store().findTable(table.getTable()).map(tables::current);
            old.ifPresent(definition ->
                    parts.definitions().trinoProperties(definition.spec()).forEach(properties::putIfAbsent));
        }
        return new TableDefinition(
                spec(table, properties),
                table.getColumns().stream().map(this::column).toList(),
                table.getComment().orElse(null));
    }

    private TableSpec spec(ConnectorTableMetadata table, Map<String, Object> named) {
        Map<String, Object> properties = new HashMap<>(named);
        properties.putIfAbsent(
                Definitions.FORMAT.name(),
                TableFormats.defaultWritten(
                        table.getColumns().stream().map(ColumnMetadata::getName).toList()));
        return parts.definitions().spec(properties);
    }

    Column column(ColumnMetadata column) {
        if (isGeometry(column)) {
            return new Column(
                    column.getName(), ColumnType.VARBINARY, Comments.of(column).orElse(null));
        }
        return parts.types()
                .column(column)
                .orElseThrow(() -> new TrinoException(
                        StandardErrorCode.NOT_SUPPORTED,
                        "Column %s has type %s, which cannot be written; cast it to a number, a boolean, varchar, varbinary, date or timestamp(6)"
                                .formatted(column.getName(), column.getType().getDisplayName())));
    }
}
