package io.heapmap.table;

/** A property that a format takes: {@code name} in Trino, {@code heapmap.name} in Hive. */
public record TableProperty(String name, Kind kind, String description) {
    /** The SQL type of the property's value. */
    public enum Kind {
        VARCHAR,
        INTEGER,
        DOUBLE,
        BOOLEAN
    }
}
