/** The adapter from {@link io.heapmap.table} to Hive's SerDe, input format and metastore hook. It knows no format. */
package io.heapmap.hive.table;
