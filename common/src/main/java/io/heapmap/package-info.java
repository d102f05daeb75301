/** What every part of the library shares: its error type and the list of table formats. */
package io.heapmap;
