/** Files on Hadoop file systems: where tables may point, listing, reading, and replacing a file in one step. */
package io.heapmap.storage;
