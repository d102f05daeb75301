/** The tables, views and Superset files that put the dashboard over a table. */
package io.heapmap.launcher.dashboard;
