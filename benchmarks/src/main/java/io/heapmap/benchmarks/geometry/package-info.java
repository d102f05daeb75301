/** The scanners beside JTS and Esri, and {@code st_file_mbr} beside each engine's own functions. */
package io.heapmap.benchmarks.geometry;
