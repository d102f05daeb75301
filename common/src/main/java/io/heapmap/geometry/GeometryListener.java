package io.heapmap.geometry;

/** Is told the structure of what a scanner reads. An EMPTY geometry begins and ends with nothing between. */
interface GeometryListener {
    /** Lets a scanner take its fast paths, which report no vertices. */
    GeometryListener NONE = new GeometryListener() {};

    default void begin(GeometryType type) {}

    default void vertex(double x, double y) {}

    default void end() {}
}
