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

    /** The handle's table, even if the handle stands for one of its side tables. */
    public Table baseTable(ConnectorSession session, HeapmapTableHandle handle) {
        return opened.computeIfAbsent(
                new Opened(session.getQueryId(), handle.definition().spec()), key -> tables.open(key.spec()));
    }

    public Table table(ConnectorSession session, HeapmapTableHandle handle) {
        return Tables.sideTableOf(baseTable(session, handle), handle);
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
