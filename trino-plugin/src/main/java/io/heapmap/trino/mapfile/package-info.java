/** What map files need of Trino beyond a scan: CREATE TABLE AS, INSERT and {@code build_bloom}. */
package io.heapmap.trino.mapfile;
