package io.heapmap.examples;

import static java.util.stream.Collectors.joining;

import io.heapmap.launcher.sql.Script;
import io.heapmap.launcher.sql.Session;
import io.heapmap.launcher.sql.TabSeparatedRows;
import java.io.IOException;
import java.io.StringWriter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Results as lines of tab-separated values, which is how the tests compare them. */
final class Sql {
    private Sql() {}

    static List<String> run(Session session, String script) throws IOException {
        StringWriter out = new StringWriter();
        new Script("test", script).run(session, new TabSeparatedRows(out));
        return out.toString().lines().toList();
    }

    static List<String> rows(ResultSet result, String... columns) throws SQLException {
        try (result) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                List<String> values = new ArrayList<>();
                for (String column : columns) {
                    values.add(result.getString(column));
                }
                rows.add(String.join("\t", values));
            }
            return rows;
        }
    }

    static String row(Object... values) {
        return Arrays.stream(values).map(String::valueOf).collect(joining("\t"));
    }
}
