package io.heapmap.launcher.sql;

import java.io.IOException;
import java.sql.SQLException;

/** Runs statements one after another, keeping what they set. */
public interface Session extends AutoCloseable {
    Engine engine();

    /**
     * Runs a statement given without its semicolon. One that has no result, such as DDL, gives {@code results} nothing.
     *
     * @throws SQLException if the engine refuses or fails it; the session goes on
     */
    void execute(String sql, ResultSink results) throws SQLException, IOException;

    @Override
    void close() throws SQLException;
}
