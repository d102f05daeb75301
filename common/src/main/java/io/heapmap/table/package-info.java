/**
 * What a table format offers an engine: columns, splits and rows. Trino and Hive each adapt these types once, and
 * every format then works in both.
 */
package io.heapmap.table;
