/**
 * SpatialHadoop's master files and our statistics: reading and writing them, whether they still describe a file, and
 * which files a window needs.
 */
package io.heapmap.master;
