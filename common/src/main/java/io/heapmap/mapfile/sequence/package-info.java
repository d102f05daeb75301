/**
 * The SequenceFile format, of which a map file's {@code data} and {@code index} are made: header, framing, codecs and
 * the bytes of each Writable. No class that a file names is ever loaded, and no length is believed unchecked.
 */
package io.heapmap.mapfile.sequence;
