/** Schemas, tables and views: how they are defined, and how the definitions are stored. */
package io.heapmap.trino.catalog;
