package io.heapmap.format.geoparquet;

import com.google.common.collect.Lists;
import io.heapmap.HeapmapException;
import io.heapmap.geometry.Geometry;
import io.heapmap.geometry.InvalidGeometryException;
import io.heapmap.parquet.Field;
import io.heapmap.parquet.LeafCursor;
import java.util.List;
import org.apache.parquet.format.Type;

/** The geometry of a file's rows, in whichever encoding it has. */
interface GeometryReader {
    static GeometryReader of(FileLayout layout) {
        List<Field> fields = layout.geometry();
        String location = layout.file().stored().location();
        if (fields.isEmpty()) {
            throw HeapmapException.badData(
                    location
                            + " has no geometry, unlike the table's other files; move it away, or name the field by geometry_field");
        }
        if (layout.isPoint() && fields.stream().allMatch(FileLayout::isNumber)) {
            return new PointReader(fields.get(0), fields.get(1));
        }
        if (!layout.isPoint() && fields.get(0).isFlat(Type.BYTE_ARRAY)) {
            return new EncodedReader(fields.get(0), layout.metadata().declares(fields.get(0)));
        }
        return ArrowReader.of(fields.get(0), layout.metadata().encoding(fields.get(0)))
                .orElseThrow(() -> HeapmapException.badData(
                        "In %s, %s is not WKB, WKT, GeoArrow or a pair of numbers; name the geometry by geometry_field, or by x_field and y_field"
                                .formatted(location, Lists.transform(fields, Field::name))));
    }

    /** There is at least one. */
    List<LeafCursor> cursors();

    /** Null for NULL. It holds until the next call, and any use of it may throw {@link InvalidGeometryException}. */
    Geometry read(long row);

    /** The leaves of every vertex's x and y, if it has such. */
    default List<Field> coordinates() {
        return List.of();
    }
}
