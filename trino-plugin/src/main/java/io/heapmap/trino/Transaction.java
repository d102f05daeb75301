package io.heapmap.trino;

import io.heapmap.table.Table;
import io.heapmap.table.TableSpec;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTransactionHandle;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * What the coordinator remembers during a transaction: each query's open tables, so that statistics, pushdown and
 * splits all rest on one listing, and how to undo unfinished writes.
 */
public final class Transaction {
    /** Names a transaction on any node. */
    public record Handle(UUID id) implements ConnectorTransactionHandle {}

    private record Opened(String queryId, TableSpec spec) {}

    private final Tables tables;
    private final Map<Opened, Table> opened = new ConcurrentHashMap<>();
    private final List<Runnable> undoActions = new CopyOnWriteArrayList<>();

    Transaction(Tables tables) {
        this.tables = tables;
    }

    Table table(ConnectorSession session, HeapmapTableHandle handle) {
        Table base = opened.computeIfAbsent(
                new Opened(session.getQueryId(), handle.definition().spec()), key -> tables.open(key.spec()));
        return Tables.sideTableOf(base, handle);
    }

    public void onRollback(Runnable undo) {
        undoActions.add(undo);
    }

    void endQuery(ConnectorSession session) {
        opened.keySet().removeIf(key -> key.queryId().equals(session.getQueryId()));
    }

    void rollback() {
        undoActions.forEach(Runnable::run);
    }
}
