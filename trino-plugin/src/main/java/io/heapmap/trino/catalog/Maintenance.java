package io.heapmap.trino.catalog;

import io.heapmap.table.Column;
import io.heapmap.table.TableSpec;
import io.heapmap.trino.Guarded;
import io.heapmap.trino.Tables;
import io.trino.spi.connector.CatalogSchemaTableName;
import io.trino.spi.connector.ConnectorAccessControl;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.MetadataProvider;
import io.trino.spi.connector.SchemaTableName;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Runs the procedures that read a table and write beside its data: checks their rights, and lets them be cancelled. */
public final class Maintenance {
    /** What a procedure does to a table. It must stop when its thread is interrupted. */
    @FunctionalInterface
    public interface Work {
        void run(TableSpec table) throws IOException;
    }

    private final String catalog;
    private final MetadataProvider engine;
    private final DefinitionStore store;
    private final Tables tables;
    private final Map<String, Thread> threadByQuery = new ConcurrentHashMap<>();

    public Maintenance(String catalog, MetadataProvider engine, DefinitionStore store, Tables tables) {
        this.catalog = catalog;
        this.engine = engine;
        this.store = store;
        this.tables = tables;
    }

    public void run(
            String procedure,
            ConnectorSession session,
            ConnectorAccessControl accessControl,
            SchemaTableName name,
            Work work) {
        // The rights that ANALYZE needs.
        accessControl.checkCanInsertIntoTable(null, name);
        TableDefinition table = store.requireTable(name);
        accessControl.checkCanSelectFromColumns(
                null, name, table.columns().stream().map(Column::name).collect(Collectors.toSet()));

        threadByQuery.put(session.getQueryId(), Thread.currentThread());
        try {
            // Trino does not interrupt a CALL, but it tells of a query's end to each catalog whose metadata it used.
            engine.getRelationMetadata(session, new CatalogSchemaTableName(catalog, name));
            Guarded.run(table.spec().location(), () -> {
                tables.checkWritable(procedure);
                work.run(table.spec());
            });
        } finally {
            threadByQuery.remove(session.getQueryId());
        }
    }

    /** Stops the query's procedure, if one is still running. */
    public void queryEnded(ConnectorSession session) {
        // Under the entry's lock, so that a thread that has gone on to other work is never hit.
        threadByQuery.computeIfPresent(session.getQueryId(), (_, thread) -> {
            thread.interrupt();
            return null;
        });
    }
}
