/** What shapes tables need of Trino beyond a scan: refreshing the index, and aggregates from statistics. */
package io.heapmap.trino.shapes;
