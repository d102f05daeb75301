package io.heapmap.table;

/** A column of a table format. The comment is what a BI tool shows beside its name. */
public record Column(String name, ColumnType type, String comment) {}
