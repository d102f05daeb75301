package io.heapmap.launcher.dashboard;

import io.heapmap.launcher.sql.Script;
import io.heapmap.launcher.sql.TabSeparatedRows;
import io.heapmap.launcher.sql.TrinoSession;
import java.io.IOException;
import java.io.Writer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The statements that set the dashboard up. They are run, and kept for whoever has a Trino of their own. */
final class Setup {
    private final Connection trino;
    private final Consumer<String> notes;
    private final StringBuilder script = new StringBuilder();

    Setup(Connection trino, Consumer<String> notes) {
        this.trino = trino;
        this.notes = notes;
    }

    void say(String note) {
        notes.accept(note);
    }

    static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    static String identifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    void run(String statement) throws SQLException {
        query(statement);
        script.append(statement.strip()).append(";\n\n");
    }

    void run(Script statements) throws IOException {
        statements.run(new TrinoSession(trino), new TabSeparatedRows(Writer.nullWriter()));
        script.append(statements.text()).append('\n');
    }

    /** Runs a statement that is not kept. */
    List<List<String>> query(String sql) throws SQLException {
        List<List<String>> rows = new ArrayList<>();
        try (Statement statement = trino.createStatement()) {
            if (statement.execute(sql)) {
                ResultSet result = statement.getResultSet();
                while (result.next()) {
                    List<String> row = new ArrayList<>();
                    for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                        row.add(result.getString(column));
                    }
                    rows.add(row);
                }
            }
        }
        return rows;
    }

    String value(String sql) throws SQLException {
        return query(sql).getFirst().getFirst();
    }

    String script() {
        return script.toString();
    }
}
