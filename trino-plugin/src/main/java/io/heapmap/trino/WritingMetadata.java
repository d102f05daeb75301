package io.heapmap.trino;

import io.airlift.slice.Slice;
import io.heapmap.trino.catalog.CatalogMetadata;
import io.heapmap.trino.catalog.DefinitionStore;
import io.heapmap.trino.catalog.TableDefinitions;
import io.heapmap.trino.mapfile.MapFileWrites;
import io.heapmap.trino.mapfile.WriteHandle;
import io.trino.spi.StandardErrorCode;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorInsertTableHandle;
import io.trino.spi.connector.ConnectorOutputMetadata;
import io.trino.spi.connector.ConnectorOutputTableHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTableLayout;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trino.spi.connector.RetryMode;
import io.trino.spi.connector.SaveMode;
import io.trino.spi.statistics.ComputedStatistics;
import io.trino.spi.type.Type;
import io.trino.spi.type.VarcharType;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The statements that write rows. */
abstract class WritingMetadata extends CatalogMetadata {
    private final MapFileWrites writes;

    WritingMetadata(DefinitionStore store, TableDefinitions definitions, MapFileWrites writes) {
        super(store, definitions);
        this.writes = writes;
    }

    /** Files hold text of any length, so a varchar(n) in a new table becomes a varchar. */
    @Override
    public Optional<Type> getSupportedType(ConnectorSession session, Map<String, Object> properties, Type type) {
        return type instanceof VarcharType ? Optional.of(VarcharType.VARCHAR) : Optional.empty();
    }

    @Override
    public void createTable(ConnectorSession session, ConnectorTableMetadata table, SaveMode mode) {
        if (writes.createsEmptyFiles(table)) {
            writes.finishCreate(writes.beginCreate(table), List.of());
        } else {
            super.createTable(session, table, mode);
        }
    }

    @Override
    public Optional<ConnectorTableLayout> getNewTableLayout(ConnectorSession session, ConnectorTableMetadata table) {
        return writes.layout(table);
    }

    @Override
    public ConnectorOutputTableHandle beginCreateTable(
            ConnectorSession session,
            ConnectorTableMetadata table,
            Optional<ConnectorTableLayout> layout,
            RetryMode retryMode,
            boolean replace) {
        checkNoRetries(retryMode);
        if (replace) {
            throw new TrinoException(
                    StandardErrorCode.NOT_SUPPORTED,
                    "CREATE OR REPLACE TABLE AS is not supported; write to a new location under a new name, then rename");
        }
        return writes.beginCreate(table);
    }

    @Override
    public Optional<ConnectorOutputMetadata> finishCreateTable(
            ConnectorSession session,
            ConnectorOutputTableHandle handle,
            Collection<Slice> fragments,
            Collection<ComputedStatistics> statistics) {
        writes.finishCreate((WriteHandle) handle, fragments);
        return Optional.empty();
    }

    @Override
    public Optional<ConnectorTableLayout> getInsertLayout(ConnectorSession session, ConnectorTableHandle table) {
        return writes.layout((HeapmapTableHandle) table);
    }

    @Override
    public ConnectorInsertTableHandle beginInsert(
            ConnectorSession session, ConnectorTableHandle table, List<ColumnHandle> columns, RetryMode retryMode) {
        checkNoRetries(retryMode);
        return writes.beginInsert(storedName(table), ((HeapmapTableHandle) table).definition());
    }

    @Override
    public Optional<ConnectorOutputMetadata> finishInsert(
            ConnectorSession session,
            ConnectorInsertTableHandle handle,
            List<ConnectorTableHandle> sources,
            Collection<Slice> fragments,
            Collection<ComputedStatistics> statistics) {
        writes.commit((WriteHandle) handle, fragments);
        return Optional.empty();
    }

    private static void checkNoRetries(RetryMode retryMode) {
        if (retryMode != RetryMode.NO_RETRIES) {
            throw new TrinoException(
                    StandardErrorCode.NOT_SUPPORTED,
                    "Map files cannot be written with retries; set retry_policy to NONE");
        }
    }
}
