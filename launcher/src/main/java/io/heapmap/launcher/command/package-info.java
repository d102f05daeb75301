/** The commands of {@code ./heapmap} that are not Maven's to run. */
package io.heapmap.launcher.command;
