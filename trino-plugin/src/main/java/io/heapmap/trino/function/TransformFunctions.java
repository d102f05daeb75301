package io.heapmap.trino.function;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.heapmap.HeapmapException;
import io.heapmap.function.Transform;
import io.heapmap.geometry.InvalidGeometryException;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import io.trino.spi.function.TypeParameter;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import java.nio.ByteBuffer;

/** {@code st_transform}. It takes any type, as {@link HilbertFunctions} does and for the same reason. */
public final class TransformFunctions {
    private final Transform transform = new Transform();
    private final Type type;

    @TypeParameter("T")
    public TransformFunctions(@TypeParameter("T") Type type) {
        this.type = type;
    }

    @ScalarFunction("st_transform")
    @Description("A geometry in another reference system, as WKT")
    @TypeParameter("T")
    @SqlType(StandardTypes.VARCHAR)
    public Slice transform(
            @SqlType("T") Object value,
            @SqlType(StandardTypes.VARCHAR) Slice from,
            @SqlType(StandardTypes.VARCHAR) Slice to) {
        try {
            return Slices.wrappedHeapBuffer(wkt(value, from.toStringUtf8(), to.toStringUtf8()))
                    .copy();
        } catch (InvalidGeometryException | HeapmapException e) {
            throw RowScanner.invalidArgument(e);
        }
    }

    private ByteBuffer wkt(Object value, String from, String to) {
        Encoding encoding = Encoding.of(type, "st_transform");
        Slice bytes = encoding.bytes(type, value);
        return switch (encoding) {
            case VARCHAR -> transform.ofText(bytes.byteArray(), bytes.byteArrayOffset(), bytes.length(), from, to);
            case VARBINARY -> transform.ofWkb(bytes.byteArray(), bytes.byteArrayOffset(), bytes.length(), from, to);
            case GEOMETRY -> transform.of(GeometryValues.ENCODING.geometry(bytes), from, to);
        };
    }
}
