/**
 * What {@code ./heapmap bench} runs. Each public {@link io.heapmap.benchmarks.Suite} in this package or below is found
 * by itself; it measures heapmap beside a peer and reports {@link io.heapmap.benchmarks.Comparison}s.
 */
package io.heapmap.benchmarks;
