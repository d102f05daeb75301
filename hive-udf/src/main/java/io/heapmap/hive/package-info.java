/** What Hive users name in their statements: the storage handler here, and the functions in a package below. */
package io.heapmap.hive;
