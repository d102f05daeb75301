package io.heapmap.function;

import io.heapmap.HeapmapException;
import io.heapmap.geometry.Crs;
import io.heapmap.geometry.Geometry;
import io.heapmap.geometry.InvalidGeometryException;
import io.heapmap.geometry.scan.GeometryText;
import io.heapmap.geometry.scan.Reprojector;
import io.heapmap.geometry.scan.WkbGeometry;
import io.heapmap.memory.Reservation;
import java.nio.ByteBuffer;

/** {@code st_transform}. An instance serves one thread, and its results hold until the next call. */
public final class Transform {
    private final GeometryText text = new GeometryText();
    private String fromText;
    private String toText;
    private Crs from;

    /** Null if the two systems are one. */
    private Reprojector reprojector;

    /** Of WKT, EWKT, hex WKB or JSON. Blank text is an EMPTY collection. */
    public ByteBuffer ofText(byte[] bytes, int offset, int length, String fromCrs, String toCrs) {
        text.scan(bytes, offset, length);
        select(fromCrs, toCrs);
        return text.geometry()
                .map(geometry -> of(geometry, fromCrs, toCrs))
                .orElseGet(() -> ByteBuffer.wrap(text.wktBytes()));
    }

    public ByteBuffer ofWkb(byte[] bytes, int offset, int length, String fromCrs, String toCrs) {
        return length == 0
                ? ofText(bytes, offset, 0, fromCrs, toCrs)
                : of(new WkbGeometry().wrap(bytes, offset, length), fromCrs, toCrs);
    }

    /**
     * Gives WKT.
     *
     * @throws HeapmapException if there is no way between the systems, or a vertex has no place in one
     * @throws InvalidGeometryException if the geometry is unreadable
     */
    public ByteBuffer of(Geometry geometry, String fromCrs, String toCrs) {
        select(fromCrs, toCrs);
        if (geometry.crs().isKnown() && !geometry.crs().sameAs(from)) {
            throw HeapmapException.badData("The geometry's SRID says %s, and from_crs says %s; correct one of them"
                    .formatted(geometry.crs().brief(), from.brief()));
        }
        return (reprojector == null ? geometry : reprojector.convert(geometry)).wkt();
    }

    private void select(String fromCrs, String toCrs) {
        if (fromCrs.equals(fromText) && toCrs.equals(toText)) {
            return;
        }
        Crs source = Crs.parse(fromCrs);
        Crs target = Crs.parse(toCrs);
        if (!source.isKnown() || !target.isKnown()) {
            throw HeapmapException.invalidRequest(
                    "st_transform needs two known reference systems, such as 'EPSG:2263' and 'EPSG:4326'");
        }
        reprojector = source.sameAs(target) ? null : new Reprojector(source, target, new Reservation());
        from = source;
        fromText = fromCrs;
        toText = toCrs;
    }
}
