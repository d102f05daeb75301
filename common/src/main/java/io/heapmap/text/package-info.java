/** The lines of a split of a plain, gzip or bzip2 file, as bytes in a shared buffer. */
package io.heapmap.text;
