/**
 * The SQL functions, as thin shells around {@code io.heapmap.geometry}.
 *
 * <p>Trino looks up every candidate's argument types once a call needs a coercion, and {@code Geometry} is unknown
 * where the geospatial plugin is missing. So each function of one argument matches {@code varchar(x)} and a bare NULL
 * exactly.
 */
package io.heapmap.trino.function;
