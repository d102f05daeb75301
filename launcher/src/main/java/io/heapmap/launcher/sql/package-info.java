/** Scripts, sessions and printed results, the same for both engines. */
package io.heapmap.launcher.sql;
