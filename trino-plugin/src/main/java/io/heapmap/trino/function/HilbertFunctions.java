package io.heapmap.trino.function;

import io.heapmap.geometry.Bounds;
import io.heapmap.geometry.HilbertCurve;
import io.heapmap.geometry.InvalidGeometryException;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.function.TypeParameter;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;

/**
 * {@code st_hilbert}. It takes any type and checks that itself: an extent in whole numbers needs a coercion, and then an
 * overload for {@code Geometry} would fail the call wherever the geospatial plugin is missing.
 */
public final class HilbertFunctions {
    private final RowScanner scanner = new RowScanner();
    private final Type type;

    @TypeParameter("T")
    public HilbertFunctions(@TypeParameter("T") Type type) {
        this.type = type;
    }

    @ScalarFunction("st_hilbert")
    @Description("The place of a geometry's centre on a Hilbert curve over the world")
    @TypeParameter("T")
    @SqlNullable
    @SqlType(StandardTypes.BIGINT)
    public Long overTheWorld(@SqlType("T") Object value) {
        return index(HilbertCurve.WORLD, value);
    }

    @ScalarFunction("st_hilbert")
    @Description("The place of a geometry's centre on a Hilbert curve over an extent")
    @TypeParameter("T")
    @SqlNullable
    @SqlType(StandardTypes.BIGINT)
    public Long overAnExtent(
            @SqlType("T") Object value,
            @SqlType(StandardTypes.DOUBLE) double x1,
            @SqlType(StandardTypes.DOUBLE) double y1,
            @SqlType(StandardTypes.DOUBLE) double x2,
            @SqlType(StandardTypes.DOUBLE) double y2) {
        try {
            return index(HilbertCurve.over(x1, y1, x2, y2), value);
        } catch (InvalidGeometryException e) {
            throw RowScanner.invalidArgument(e);
        }
    }

    private Long index(HilbertCurve curve, Object value) {
        Encoding encoding = Encoding.of(type, "st_hilbert");
        Bounds bounds = scanner.value(encoding, encoding.bytes(type, value));
        return bounds.isEmpty() ? null : curve.index(bounds);
    }
}
