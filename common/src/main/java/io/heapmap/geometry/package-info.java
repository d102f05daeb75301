/**
 * Finds the bounds of geometry values straight from their bytes, and sums them up. {@link
 * io.heapmap.geometry.GeometryScanner} is the way in. Nothing here knows Hadoop or an engine.
 */
package io.heapmap.geometry;
