/**
 * Writes map files from rows in any order, and builds Bloom filters for existing ones. An engine begins a
 * {@link io.heapmap.mapfile.write.MapFileWrite} in one place, gives rows to any number of part writers, and commits.
 */
package io.heapmap.mapfile.write;
