package io.heapmap.master;

import io.heapmap.geometry.Rectangle;
import java.util.Optional;

/**
 * One line of a master.
 *
 * @param bounds absent for a file without records
 */
public record Partition(long cellId, Optional<Rectangle> bounds, long recordCount, long size, String filename) {}
