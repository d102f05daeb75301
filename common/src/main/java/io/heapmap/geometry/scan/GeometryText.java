package io.heapmap.geometry.scan;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.heapmap.geometry.Bounds;
import io.heapmap.geometry.Crs;
import io.heapmap.geometry.Geometry;
import io.heapmap.geometry.GeometryListener;
import io.heapmap.geometry.InvalidGeometryException;
import java.util.Optional;

/**
 * One whole field of text that holds a geometry: WKT, EWKT, hex WKB, a GeoPackage's blob in hex, GeoJSON or Esri JSON.
 * Scanning finds the bounds; the WKT is worked out when asked for, from the field's bytes, which must not change
 * meanwhile. An instance serves one thread, and field after field.
 */
public final class GeometryText {
    private static final byte[] BLANK = "GEOMETRYCOLLECTION EMPTY".getBytes(US_ASCII);

    private final TextCursor text = new TextCursor();
    private final Bounds bounds = new Bounds();
    private final GeometryField field;
    private boolean blank = true;

    public GeometryText() {
        this(GeometryListener.NONE);
    }

    /** @param listener hears each value while it is scanned, and so may hear the start of one that is unreadable */
    public GeometryText(GeometryListener listener) {
        field = new GeometryField(text, bounds, listener);
    }

    /**
     * Returns this object's own bounds, which are empty for a blank or EMPTY value and hold until the next call.
     *
     * @throws InvalidGeometryException if the value is unreadable; no other method fails afterwards
     */
    public Bounds scan(byte[] bytes, int offset, int length) {
        text.reset(bytes, offset, length);
        blank = text.skipSpace() == TextCursor.END;
        if (blank) {
            bounds.clear();
            return bounds;
        }
        field.scan();
        if (text.skipSpace() != TextCursor.END) {
            throw text.errorAt(text.position(), "trailing text");
        }
        return bounds;
    }

    /** What was scanned, unless it was blank. */
    public Optional<Geometry> geometry() {
        return blank ? Optional.empty() : Optional.of(field);
    }

    /** Whether the field was only white space. Its WKT is an EMPTY collection. */
    public boolean isBlank() {
        return blank;
    }

    /** With {@link #wktOffset} and {@link #wktLength}, WKT with any Z and M: the field's own bytes if those will do. */
    public byte[] wktBytes() {
        return blank ? BLANK.clone() : field.wktBytes();
    }

    public int wktOffset() {
        return blank ? 0 : field.wktOffset();
    }

    public int wktLength() {
        return blank ? BLANK.length : field.wktLength();
    }

    /** See {@link Geometry#crs}. */
    public Crs crs() {
        return blank ? Crs.UNKNOWN : field.crs();
    }

    /** Something beside an SRID that the field holds and its WKT does not, such as a Feature's properties. */
    public Optional<String> passedOver() {
        return blank ? Optional.empty() : field.passedOver();
    }

    /** Whether both have the same types and vertices, however they are spelled. */
    public boolean sameAs(GeometryText other) {
        return (blank || other.blank) ? blank == other.blank : field.sameAs(other.field);
    }

    /** What is held beside the field. */
    public long memoryBytes() {
        return field.memoryBytes();
    }
}
