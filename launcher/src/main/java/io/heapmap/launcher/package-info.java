/** Real Trino and Hive with the packaged plugins, as child processes that never outlive this JVM. */
package io.heapmap.launcher;
