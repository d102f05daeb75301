package io.heapmap.trino.function;

import static io.trino.spi.StandardErrorCode.TYPE_MISMATCH;

import io.airlift.slice.Slice;
import io.heapmap.geometry.Bounds;
import io.heapmap.geometry.FileMbr;
import io.heapmap.geometry.scan.GeometryScanner;
import io.trino.spi.TrinoException;
import io.trino.spi.type.CharType;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import io.trino.spi.type.VarbinaryType;
import io.trino.spi.type.VarcharType;

/** The SQL types that hold a geometry, and how the bytes of each are read. */
enum Encoding {
    VARCHAR,
    VARBINARY,
    GEOMETRY;

    /** For a function that takes any type, and checks that itself. */
    static Encoding of(Type type, String function) {
        if (type instanceof VarcharType || type instanceof CharType) {
            return VARCHAR;
        }
        if (type instanceof VarbinaryType) {
            return VARBINARY;
        }
        if (type.getDisplayName().equalsIgnoreCase(StandardTypes.GEOMETRY)) {
            return GEOMETRY;
        }
        throw new TrinoException(
                TYPE_MISMATCH, function + " takes varchar, varbinary or Geometry, not " + type.getDisplayName());
    }

    /** The bytes of such a function's argument. */
    Slice bytes(Type type, Object value) {
        return this == GEOMETRY ? GeometryEncoding.stored(type, value) : (Slice) value;
    }

    Bounds scan(GeometryScanner scanner, Slice value) {
        byte[] bytes = value.byteArray();
        int offset = value.byteArrayOffset();
        return switch (this) {
            case VARCHAR -> scanner.scanText(bytes, offset, value.length());
            case VARBINARY -> scanner.scanWkb(bytes, offset, value.length());
            case GEOMETRY -> GeometryValues.ENCODING.scan(scanner, bytes, offset, value.length());
        };
    }

    long size(int length) {
        return switch (this) {
            case VARCHAR -> FileMbr.textSize(length);
            case VARBINARY -> length;
            case GEOMETRY -> FileMbr.NO_SIZE;
        };
    }
}
