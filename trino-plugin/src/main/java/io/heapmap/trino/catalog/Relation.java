package io.heapmap.trino.catalog;

/** The content of a definition file: a table or a view, with the other null. */
record Relation(int version, TableDefinition table, ViewDefinition view) {
    static final int VERSION = 1;

    Relation {
        if ((table == null) == (view == null)) {
            throw new IllegalArgumentException("it must hold either a table or a view");
        }
    }

    static Relation of(TableDefinition table) {
        return new Relation(VERSION, table, null);
    }

    static Relation of(ViewDefinition view) {
        return new Relation(VERSION, null, view);
    }
}
