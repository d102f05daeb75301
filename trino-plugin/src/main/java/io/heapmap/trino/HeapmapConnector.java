package io.heapmap.trino;

import io.heapmap.TableFormats;
import io.heapmap.storage.AllowedLocations;
import io.heapmap.storage.Locations;
import io.heapmap.storage.Storage;
import io.heapmap.trino.catalog.DefinitionStore;
import io.heapmap.trino.catalog.Maintenance;
import io.heapmap.trino.catalog.ReadFunction;
import io.heapmap.trino.catalog.RegisterTableProcedure;
import io.heapmap.trino.catalog.TableDefinitions;
import io.heapmap.trino.mapfile.BuildBloomProcedure;
import io.heapmap.trino.mapfile.WriterPartitioning;
import io.heapmap.trino.shapes.RefreshMasterProcedure;
import io.trino.spi.connector.Connector;
import io.trino.spi.connector.ConnectorContext;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorNodePartitioningProvider;
import io.trino.spi.connector.ConnectorPageSinkProvider;
import io.trino.spi.connector.ConnectorPageSourceProvider;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorSplitManager;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.function.table.ConnectorTableFunction;
import io.trino.spi.procedure.Procedure;
import io.trino.spi.session.PropertyMetadata;
import io.trino.spi.transaction.IsolationLevel;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** One catalog: builds its parts and hands them to Trino. */
final class HeapmapConnector implements Connector {
    private final HeapmapConfig config;
    private final TrinoTypes types;
    private final HadoopFileSystems fileSystems;
    private final Tables tables;
    private final DefinitionStore store;
    private final TableDefinitions definitions;
    private final Maintenance maintenance;
    private final Map<ConnectorTransactionHandle, Transaction> transactions = new ConcurrentHashMap<>();

    HeapmapConnector(String catalog, HeapmapConfig config, ConnectorContext context) {
        this.config = config;
        types = new TrinoTypes(context.getTypeManager());
        fileSystems = new HadoopFileSystems(config);
        Storage storage = new Storage(fileSystems.configuration(), fileSystems);
        tables = new Tables(
                storage.confinedTo(new AllowedLocations(storage.configuration(), config.getLocations())),
                new TableFormats(config.getCacheSize().toBytes()),
                config.isReadOnly());
        store = new DefinitionStore(storage, Locations.parse(config.getMetadataDirectory()));
        definitions = new TableDefinitions(tables, types);
        maintenance = new Maintenance(catalog, context.getMetadataProvider(), store, tables);
    }

    @Override
    public ConnectorTransactionHandle beginTransaction(IsolationLevel isolation, boolean readOnly, boolean autoCommit) {
        IsolationLevel.checkConnectorSupports(IsolationLevel.READ_COMMITTED, isolation);
        Transaction.Handle handle = new Transaction.Handle(UUID.randomUUID());
        transactions.put(handle, new Transaction(tables, maintenance));
        return handle;
    }

    @Override
    public void commit(ConnectorTransactionHandle handle) {
        transactions.remove(handle).end();
    }

    @Override
    public void rollback(ConnectorTransactionHandle handle) {
        transactions.remove(handle).end();
    }

    @Override
    public ConnectorMetadata getMetadata(ConnectorSession session, ConnectorTransactionHandle handle) {
        return new HeapmapMetadata(store, definitions, tables, types, transactions.get(handle));
    }

    @Override
    public ConnectorSplitManager getSplitManager() {
        return new HeapmapSplitManager(transactions::get);
    }

    @Override
    public ConnectorPageSourceProvider getPageSourceProvider() {
        return new HeapmapPageSourceProvider(tables);
    }

    @Override
    public ConnectorPageSinkProvider getPageSinkProvider() {
        return new HeapmapPageSinkProvider(tables.storage(), config);
    }

    @Override
    public ConnectorNodePartitioningProvider getNodePartitioningProvider() {
        return new WriterPartitioning();
    }

    @Override
    public Set<Procedure> getProcedures() {
        return Set.of(
                new RegisterTableProcedure(store, definitions).procedure(),
                new RefreshMasterProcedure(maintenance, tables).procedure(),
                new BuildBloomProcedure(maintenance, tables).procedure());
    }

    @Override
    public Set<ConnectorTableFunction> getTableFunctions() {
        return Set.of(new ReadFunction(definitions, types));
    }

    @Override
    public List<PropertyMetadata<?>> getSessionProperties() {
        return SessionProperties.all(config);
    }

    @Override
    public List<PropertyMetadata<?>> getTableProperties() {
        return definitions.propertyMetadata();
    }

    @Override
    public void shutdown() {
        Guarded.run(config.getMetadataDirectory(), fileSystems::close);
    }
}
