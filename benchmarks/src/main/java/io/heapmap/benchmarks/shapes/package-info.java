/** Benchmarks of shapes tables: refreshing an index, skipping files by it, and planning over many files. */
package io.heapmap.benchmarks.shapes;
