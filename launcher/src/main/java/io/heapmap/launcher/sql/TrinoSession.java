package io.heapmap.launcher.sql;

import io.trino.jdbc.Row;
import io.trino.jdbc.RowField;
import java.io.IOException;
import java.sql.Array;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A session on a JDBC connection, which it closes. */
public final class TrinoSession implements Session {
    private final Connection connection;

    public TrinoSession(Connection connection) {
        this.connection = connection;
    }

    @Override
    public Engine engine() {
        return Engine.TRINO;
    }

    @Override
    public void execute(String sql, ResultSink results) throws SQLException, IOException {
        try (Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                send(statement.getResultSet(), results);
            }
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    private static void send(ResultSet rows, ResultSink results) throws SQLException, IOException {
        ResultSetMetaData metadata = rows.getMetaData();
        List<String> names = new ArrayList<>();
        for (int column = 1; column <= metadata.getColumnCount(); column++) {
            names.add(metadata.getColumnLabel(column));
        }
        results.begin(names);
        while (rows.next()) {
            List<Object> values = new ArrayList<>();
            for (int column = 1; column <= names.size(); column++) {
                values.add(
                        switch (metadata.getColumnType(column)) {
                            // JDBC's classes for these would change their zone, precision or notation.
                            case Types.DATE,
                                    Types.TIME,
                                    Types.TIME_WITH_TIMEZONE,
                                    Types.TIMESTAMP,
                                    Types.TIMESTAMP_WITH_TIMEZONE,
                                    Types.DECIMAL -> rows.getString(column);
                            case Types.ARRAY -> elements(rows.getArray(column));
                            default -> plain(rows.getObject(column));
                        });
            }
            results.row(values);
        }
        results.end();
    }

    private static Object elements(Array array) throws SQLException {
        return array == null ? null : plain(Arrays.asList((Object[]) array.getArray()));
    }

    private static Object plain(Object value) {
        return switch (value) {
            case List<?> list -> list.stream().map(TrinoSession::plain).toList();
            case Map<?, ?> map -> {
                Map<Object, Object> entries = new LinkedHashMap<>();
                map.forEach((key, entry) -> entries.put(plain(key), plain(entry)));
                yield entries;
            }
            case Row row -> {
                Map<String, Object> fields = new LinkedHashMap<>();
                for (RowField field : row.getFields()) {
                    fields.put(field.getName().orElse("field" + field.getOrdinal()), plain(field.getValue()));
                }
                yield fields;
            }
            case null, default -> value;
        };
    }
}
