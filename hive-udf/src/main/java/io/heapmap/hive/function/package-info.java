/**
 * The SQL functions, as thin shells around {@code io.heapmap.geometry}; {@code functions.sql} gives them their names.
 * Hive serializes a function with the plan and initializes it again in each task, so what it sets up is transient.
 */
package io.heapmap.hive.function;
