package io.heapmap.trino.metadata;

import static com.google.common.collect.ImmutableMap.toImmutableMap;

import io.heapmap.HeapmapException;
import io.heapmap.table.Column;
import io.heapmap.table.SpatialColumns;
import io.heapmap.table.SupportsRefresh;
import io.heapmap.table.Table;
import io.heapmap.trino.config.SessionProperties;
import io.heapmap.trino.connector.ConnectorParts;
import io.heapmap.trino.connector.Transaction;
import io.heapmap.trino.error.Guarded;
import io.heapmap.trino.scan.ChoiceTable;
import io.heapmap.trino.scan.SideTable;
import io.heapmap.trino.table.HeapmapColumnHandle;
import io.heapmap.trino.table.HeapmapTableHandle;
import io.heapmap.trino.table.Tables;
import io.heapmap.trino.table.TrinoTypes;
import io.trino.spi.StandardErrorCode;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.AggregateFunction;
import io.trino.spi.connector.AggregationApplicationResult;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ConnectorAnalyzeMetadata;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trino.spi.connector.ConnectorTableVersion;
import io.trino.spi.connector.Constraint;
import io.trino.spi.connector.ConstraintApplicationResult;
import io.trino.spi.connector.ProjectionApplicationResult;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.connector.SortItem;
import io.trino.spi.connector.SystemTable;
import io.trino.spi.connector.TableFunctionApplicationResult;
import io.trino.spi.connector.TopNApplicationResult;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.function.table.ConnectorTableFunctionHandle;
import io.trino.spi.statistics.ComputedStatistics;
import io.trino.spi.statistics.TableStatisticType;
import io.trino.spi.statistics.TableStatistics;
import io.trino.spi.statistics.TableStatisticsMetadata;
import io.trino.spi.type.VarcharType;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What Trino asks while it plans a query. Statements that change definitions or write rows are in the superclasses. */
public final class HeapmapMetadata extends CatalogMetadata {
    private static final Pattern SIDE_TABLE_NAME = Pattern.compile("(.+)\\$(\\w+)");

    private final ConnectorParts parts;
    private final TrinoTypes types;
    private final Transaction transaction;

    public HeapmapMetadata(ConnectorParts parts, Transaction transaction) {
        super(parts, transaction);
        this.parts = parts;
        types = parts.types();
        this.transaction = transaction;
    }

    @Override
    public ConnectorTableHandle getTableHandle(
            ConnectorSession session,
            SchemaTableName name,
            Optional<ConnectorTableVersion> startVersion,
            Optional<ConnectorTableVersion> endVersion) {
        if (startVersion.isPresent() || endVersion.isPresent()) {
            throw new TrinoException(
                    StandardErrorCode.NOT_SUPPORTED, "This connector does not support versioned tables");
        }
        return storedTable(session, name).orElse(null);
    }

    private Optional<HeapmapTableHandle> storedTable(ConnectorSession session, SchemaTableName name) {
        return transaction.definition(session, name).map(table -> HeapmapTableHandle.of(name, table));
    }

    @Override
    public Optional<SystemTable> getSystemTable(ConnectorSession session, SchemaTableName name) {
        if (name.equals(ChoiceTable.NAME)) {
            return Optional.of(new ChoiceTable());
        }
        Matcher side = SIDE_TABLE_NAME.matcher(name.getTableName());
        if (!side.matches()) {
            return Optional.empty();
        }
        return storedTable(session, new SchemaTableName(name.getSchemaName(), side.group(1)))
                .flatMap(base -> Guarded.call(base.location(), () -> sideTable(session, base, side.group(2))));
    }

    private Optional<SystemTable> sideTable(ConnectorSession session, HeapmapTableHandle base, String suffix)
            throws IOException {
        Optional<Table> side = transaction.table(session, base).sideTable(suffix);
        return side.isEmpty()
                ? Optional.empty()
                : Optional.of(new SideTable(
                        parts,
                        session,
                        transaction,
                        base,
                        base.withSideTable(suffix, side.get().columns())));
    }

    @Override
    public ConnectorTableMetadata getTableMetadata(ConnectorSession session, ConnectorTableHandle table) {
        HeapmapTableHandle handle = (HeapmapTableHandle) table;
        return new ConnectorTableMetadata(
                handle.name(),
                columns(handle).stream().map(HeapmapColumnHandle::metadata).toList(),
                parts.definitions().trinoProperties(handle.definition().spec()),
                Optional.ofNullable(handle.definition().comment()));
    }

    @Override
    public Map<String, ColumnHandle> getColumnHandles(ConnectorSession session, ConnectorTableHandle table) {
        return columns((HeapmapTableHandle) table).stream()
                .collect(toImmutableMap(column -> column.metadata().getName(), column -> column));
    }

    /** With geom, if the table has a geometry and no column of that name. */
    private List<HeapmapColumnHandle> columns(HeapmapTableHandle handle) {
        Optional<HeapmapColumnHandle> geom = geometry(handle)
                .filter(_ -> handle.columns().stream().map(Column::name).noneMatch(HeapmapColumnHandle.GEOM::equals))
                .flatMap(geometry -> types.geometry().map(type -> HeapmapColumnHandle.geom(type, geometry)));
        return Stream.concat(types.handles(handle).stream(), geom.stream()).toList();
    }

    /** The column of a plain spatial table's geometry. A table that cannot be opened is still listed, and can be dropped. */
    private Optional<Column> geometry(HeapmapTableHandle handle) {
        try {
            return handle.columns().stream()
                    .filter(column -> column.name().equals(SpatialColumns.GEOMETRY)
                            && handle.derivedColumns().isEmpty())
                    .findFirst()
                    .filter(_ -> parts.tables()
                            .open(handle.definition())
                            .geometryColumn()
                            .isPresent());
        } catch (HeapmapException unusable) {
            return Optional.empty();
        }
    }

    @Override
    public ColumnMetadata getColumnMetadata(ConnectorSession session, ConnectorTableHandle table, ColumnHandle column) {
        return ((HeapmapColumnHandle) column).metadata();
    }

    @Override
    public Optional<TableFunctionApplicationResult<ConnectorTableHandle>> applyTableFunction(
            ConnectorSession session, ConnectorTableFunctionHandle function) {
        HeapmapTableHandle handle = (HeapmapTableHandle) function;
        List<ColumnHandle> columns =
                handle.columns().stream().<ColumnHandle>map(types::handle).toList();
        return Optional.of(new TableFunctionApplicationResult<>(handle, columns));
    }

    @Override
    public Optional<ConstraintApplicationResult<ConnectorTableHandle>> applyFilter(
            ConnectorSession session, ConnectorTableHandle tableHandle, Constraint constraint) {
        HeapmapTableHandle handle = (HeapmapTableHandle) tableHandle;
        return handle.takesPushdown(session)
                ? FilterPushdown.apply(transaction.table(session, handle), handle, constraint)
                : Optional.empty();
    }

    @Override
    public Optional<ProjectionApplicationResult<ConnectorTableHandle>> applyProjection(
            ConnectorSession session,
            ConnectorTableHandle table,
            List<ConnectorExpression> projections,
            Map<String, ColumnHandle> assignments) {
        HeapmapTableHandle handle = (HeapmapTableHandle) table;
        if (!handle.takesPushdown(session) || !NearestPushdown.measuresDistance(projections)) {
            return Optional.empty();
        }
        return geometry(handle)
                .flatMap(geometry -> NearestPushdown.project(handle, geometry, projections, assignments));
    }

    @Override
    public Optional<TopNApplicationResult<ConnectorTableHandle>> applyTopN(
            ConnectorSession session,
            ConnectorTableHandle table,
            long rows,
            List<SortItem> order,
            Map<String, ColumnHandle> assignments) {
        HeapmapTableHandle handle = (HeapmapTableHandle) table;
        return handle.takesPushdown(session)
                ? Guarded.call(
                        handle.location(),
                        () -> NearestPushdown.limit(
                                transaction.table(session, handle),
                                handle,
                                rows,
                                order,
                                assignments,
                                SessionProperties.splitSize(session)))
                : Optional.empty();
    }

    @Override
    public TableStatistics getTableStatistics(ConnectorSession session, ConnectorTableHandle tableHandle) {
        HeapmapTableHandle handle = (HeapmapTableHandle) tableHandle;
        return Guarded.call(
                        handle.location(),
                        () -> transaction.table(session, handle).estimate(handle.filter()))
                .map(estimate -> PlannerStatistics.of(estimate, types.handles(handle)))
                .orElse(TableStatistics.empty());
    }

    @Override
    public Optional<AggregationApplicationResult<ConnectorTableHandle>> applyAggregation(
            ConnectorSession session,
            ConnectorTableHandle table,
            List<AggregateFunction> aggregates,
            Map<String, ColumnHandle> assignments,
            List<List<ColumnHandle>> groupingSets) {
        HeapmapTableHandle handle = (HeapmapTableHandle) table;
        if (!handle.takesPushdown(session)) {
            return Optional.empty();
        }
        return Guarded.call(
                handle.location(),
                () -> AggregatePushdown.apply(
                        transaction.table(session, handle), handle, aggregates, assignments, groupingSets));
    }

    /**
     * ANALYZE is the distributed refresh. Trino lets it scan a table of the connector's choice and hands back its groups,
     * which carries each split's result from worker to coordinator; ALTER TABLE EXECUTE can only carry the table's own
     * columns.
     */
    @Override
    public ConnectorAnalyzeMetadata getStatisticsCollectionMetadata(
            ConnectorSession session, ConnectorTableHandle tableHandle, Map<String, Object> properties) {
        HeapmapTableHandle handle = (HeapmapTableHandle) tableHandle;
        List<Column> columns = Guarded.call(handle.location(), () -> {
            parts.tables().checkWritable("ANALYZE");
            Table table = transaction.table(session, handle);
            Tables.refresh(table, handle);
            return table.derivedTable(SupportsRefresh.RESULTS).orElseThrow().columns();
        });
        return new ConnectorAnalyzeMetadata(
                handle.withSideTable(SupportsRefresh.RESULTS, columns),
                new TableStatisticsMetadata(
                        Set.of(),
                        Set.of(TableStatisticType.ROW_COUNT),
                        columns.stream().map(Column::name).toList()));
    }

    @Override
    public ConnectorTableHandle beginStatisticsCollection(ConnectorSession session, ConnectorTableHandle table) {
        return table;
    }

    @Override
    public void finishStatisticsCollection(
            ConnectorSession session, ConnectorTableHandle table, Collection<ComputedStatistics> groups) {
        HeapmapTableHandle handle = (HeapmapTableHandle) table;
        List<String> results = groups.stream()
                .map(group -> VarcharType.VARCHAR
                        .getSlice(group.getGroupingValues().getFirst(), 0)
                        .toStringUtf8())
                .toList();
        Guarded.run(
                handle.location(),
                () -> Tables.refresh(transaction.baseTable(session, handle), handle)
                        .commitRefresh(results));
    }

    @Override
    public void cleanupQuery(ConnectorSession session) {
        parts.running().queryEnded(session);
        transaction.endQuery(session);
    }
}
