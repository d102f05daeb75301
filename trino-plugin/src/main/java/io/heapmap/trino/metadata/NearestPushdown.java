package io.heapmap.trino.metadata;

import io.heapmap.table.Column;
import io.heapmap.table.Filter;
import io.heapmap.table.Table;
import io.heapmap.trino.function.GeometryValues;
import io.heapmap.trino.table.DistanceCall;
import io.heapmap.trino.table.HeapmapColumnHandle;
import io.heapmap.trino.table.HeapmapTableHandle;
import io.heapmap.trino.table.Operation;
import io.heapmap.trino.table.Tables;
import io.trino.spi.connector.Assignment;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ProjectionApplicationResult;
import io.trino.spi.connector.SortItem;
import io.trino.spi.connector.SortOrder;
import io.trino.spi.connector.TopNApplicationResult;
import io.trino.spi.expression.Call;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.expression.Constant;
import io.trino.spi.expression.Variable;
import io.trino.spi.type.DoubleType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Answers {@code ORDER BY ST_Distance(g, constant) LIMIT k} by a search. Trino offers only a sort by columns, so first the
 * call becomes one.
 */
final class NearestPushdown {
    /** One task holds the records. */
    private static final int MAX_ROWS = 10_000;

    private NearestPushdown() {}

    static Optional<ProjectionApplicationResult<ConnectorTableHandle>> project(
            HeapmapTableHandle handle,
            Column geometry,
            List<ConnectorExpression> projections,
            Map<String, ColumnHandle> assignments) {
        SpatialOperands operands = new SpatialOperands("", assignments, GeometryValues.ENCODING);
        Map<String, ColumnHandle> columns = new LinkedHashMap<>(assignments);
        List<ConnectorExpression> rewritten = new ArrayList<>();
        for (ConnectorExpression projection : projections) {
            Optional<HeapmapColumnHandle> column = distance(projection, operands)
                    .map(call -> new HeapmapColumnHandle(
                            "$distance", DoubleType.DOUBLE, List.of(geometry), Optional.of(call)));
            if (column.isEmpty()) {
                rewritten.add(projection);
                continue;
            }
            // A scan may give a column only once.
            String variable = columns.keySet().stream()
                    .filter(name -> columns.get(name).equals(column.get()))
                    .findFirst()
                    .orElse("distance:" + columns.size());
            columns.put(variable, column.get());
            rewritten.add(new Variable(variable, DoubleType.DOUBLE));
        }
        if (rewritten.equals(projections)) {
            return Optional.empty();
        }
        return Optional.of(new ProjectionApplicationResult<>(
                handle,
                rewritten,
                columns.entrySet().stream()
                        .map(column -> new Assignment(
                                column.getKey(), column.getValue(), ((HeapmapColumnHandle) column.getValue()).type()))
                        .toList(),
                false));
    }

    private static Optional<DistanceCall> distance(ConnectorExpression call, SpatialOperands operands) {
        if (!operands.function(call).equals("st_distance")) {
            return Optional.empty();
        }
        boolean constantFirst = call.getChildren().getFirst() instanceof Constant;
        ConnectorExpression record = call.getChildren().get(constantFirst ? 1 : 0);
        // ST_Polygon and its like fail on other types, which the column would not.
        boolean whole =
                operands.isGeometry(record) && Set.of("", "st_geometryfromtext").contains(operands.function(record));
        return SpatialOperands.stored(call.getChildren().get(constantFirst ? 0 : 1), "Geometry")
                .filter(constant -> operands.bounds(constant).isPresent()
                        && (whole || !operands.corner(record).isEmpty()))
                .map(constant -> new DistanceCall(
                        Base64.getEncoder().encodeToString(constant.getBytes()),
                        constantFirst,
                        operands.corner(record)));
    }

    /** Whether {@link #project} could find anything, which costs less to tell than opening the table. */
    static boolean measuresDistance(List<ConnectorExpression> projections) {
        return projections.stream()
                .anyMatch(projection -> projection instanceof Call call
                        && call.getFunctionName().getName().equalsIgnoreCase("st_distance"));
    }

    /** Not where one task would have to read more than a split, with no index to spare it that. */
    static Optional<TopNApplicationResult<ConnectorTableHandle>> limit(
            Table table,
            HeapmapTableHandle handle,
            long rows,
            List<SortItem> order,
            Map<String, ColumnHandle> assignments,
            long splitSize)
            throws IOException {
        Optional<DistanceCall> distance =
                ((HeapmapColumnHandle) assignments.get(order.getFirst().getName())).distance();
        if (order.size() > 1
                || order.getFirst().getSortOrder() != SortOrder.ASC_NULLS_LAST
                || distance.isEmpty()
                || rows > MAX_ROWS
                || !enforces(table, handle)
                || Tables.nearest(table, handle).unindexedBytes(handle.filter()) > splitSize) {
            return Optional.empty();
        }
        return Optional.of(new TopNApplicationResult<>(
                handle.withOperation(new Operation.First(distance.get(), (int) rows), List.of()), false, false));
    }

    private static boolean enforces(Table table, HeapmapTableHandle handle) {
        Filter filter = handle.filter();
        return filter.spatial().any()
                && filter.orNull().isEmpty()
                && table.exactFilterColumns().containsAll(filter.columns().keySet());
    }
}
