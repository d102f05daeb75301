package io.heapmap.trino.function;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.heapmap.geometry.Bounds;
import io.heapmap.geometry.RectangleText;
import io.trino.spi.block.SqlRow;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.type.StandardTypes;
import java.util.function.Function;

/** {@code st_mbr_wkt} and {@code st_mbr_geojson}, for each of the row types. */
public final class MbrTextFunctions {
    private static final String WKT = "A bounding rectangle as WKT";
    private static final String GEOJSON = "A bounding rectangle as GeoJSON";

    private final RowScanner scanner = new RowScanner();

    @ScalarFunction("st_mbr_wkt")
    @Description(WKT)
    @SqlNullable
    @SqlType(StandardTypes.VARCHAR)
    public Slice wktOfMbr(@SqlType(MbrRows.MBR) SqlRow row) {
        return text(row, RectangleText::wkt);
    }

    @ScalarFunction("st_mbr_wkt")
    @Description(WKT)
    @SqlNullable
    @SqlType(StandardTypes.VARCHAR)
    public Slice wktOfFileMbr(@SqlType(MbrRows.FILE_MBR) SqlRow row) {
        return text(row, RectangleText::wkt);
    }

    @ScalarFunction("st_mbr_wkt")
    @Description(WKT)
    @SqlNullable
    @SqlType(StandardTypes.VARCHAR)
    public Slice wktOfTryFileMbr(@SqlType(MbrRows.TRY_FILE_MBR) SqlRow row) {
        return text(row, RectangleText::wkt);
    }

    @ScalarFunction("st_mbr_geojson")
    @Description(GEOJSON)
    @SqlNullable
    @SqlType(StandardTypes.VARCHAR)
    public Slice geoJsonOfMbr(@SqlType(MbrRows.MBR) SqlRow row) {
        return text(row, RectangleText::geoJson);
    }

    @ScalarFunction("st_mbr_geojson")
    @Description(GEOJSON)
    @SqlNullable
    @SqlType(StandardTypes.VARCHAR)
    public Slice geoJsonOfFileMbr(@SqlType(MbrRows.FILE_MBR) SqlRow row) {
        return text(row, RectangleText::geoJson);
    }

    @ScalarFunction("st_mbr_geojson")
    @Description(GEOJSON)
    @SqlNullable
    @SqlType(StandardTypes.VARCHAR)
    public Slice geoJsonOfTryFileMbr(@SqlType(MbrRows.TRY_FILE_MBR) SqlRow row) {
        return text(row, RectangleText::geoJson);
    }

    private Slice text(SqlRow row, Function<Bounds, String> format) {
        for (int field = 0; field < MbrRows.CORNER_COUNT; field++) {
            if (MbrRows.isNull(row, field)) {
                return null;
            }
        }
        return Slices.utf8Slice(format.apply(scanner.rectangle(
                MbrRows.corner(row, 0), MbrRows.corner(row, 1), MbrRows.corner(row, 2), MbrRows.corner(row, 3))));
    }
}
