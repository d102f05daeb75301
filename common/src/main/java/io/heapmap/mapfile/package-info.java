/**
 * Hadoop's MapFile, ArrayFile, SetFile and BloomMapFile as tables. {@link io.heapmap.mapfile.MapFileFormat} is the way
 * in. A survey decides once for each file whether its index, order and filter can be believed, a lookup decides what
 * to read for a set of keys, and a cursor reads it.
 */
package io.heapmap.mapfile;
