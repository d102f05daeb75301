/** A real Hive, with its metastore and Tez, inside the calling JVM. */
package io.heapmap.embedded;
