package io.heapmap.trino.function;

import io.airlift.slice.Slice;
import io.heapmap.geometry.Bounds;
import io.heapmap.geometry.FileMbr;
import io.heapmap.geometry.GeometryScanner;
import io.trino.spi.Plugin;

/** The SQL types that hold a geometry, and how the bytes of each are read. */
enum Encoding {
    VARCHAR,
    VARBINARY,
    GEOMETRY;

    /** Of the releases that the plugin is built for, 476 stores a Geometry as an Esri shape and 483 as EWKB. */
    private static final boolean GEOMETRY_IS_SHAPE =
            Plugin.class.getPackage().getImplementationVersion().startsWith("476");

    Bounds scan(GeometryScanner scanner, Slice value) {
        byte[] bytes = value.byteArray();
        int offset = value.byteArrayOffset();
        if (this == VARCHAR) {
            return scanner.scanText(bytes, offset, value.length());
        }
        return this == GEOMETRY && GEOMETRY_IS_SHAPE
                ? scanner.scanTrinoShape(bytes, offset, value.length())
                : scanner.scanWkb(bytes, offset, value.length());
    }

    long size(int length) {
        if (this == VARCHAR) {
            return FileMbr.textSize(length);
        }
        return this == VARBINARY ? length : FileMbr.NO_SIZE;
    }
}
