package io.heapmap.master;

/** The table properties that decide which records a file has. Statistics hold only for the syntax that made them. */
public record LineSyntax(String shape, String separator, int geometryColumn, int headerLines) {}
