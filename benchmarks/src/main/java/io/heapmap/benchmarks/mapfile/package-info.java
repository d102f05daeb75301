/** Map files: reading and writing beside Hadoop's own classes, and lookups in SQL beside scans. */
package io.heapmap.benchmarks.mapfile;
