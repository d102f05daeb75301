package io.heapmap.shapes;

import com.google.common.base.CharMatcher;
import io.heapmap.HeapmapException;
import io.heapmap.geometry.Bounds;
import io.heapmap.geometry.GeometryField;
import io.heapmap.geometry.InvalidGeometryException;
import io.heapmap.geometry.TextCursor;
import io.heapmap.table.ValueSink;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Parses the lines of a SpatialHadoop data file, one after another, on one thread. Finding the bounds allocates
 * nothing; the rest is worked out when asked for, from the line's bytes, which must not change meanwhile.
 */
public final class ShapeLine {
    private static final CharMatcher PART_OF_A_VALUE = CharMatcher.anyOf("\"'.+-()\r\n")
            .or(CharMatcher.inRange('0', '9'))
            .or(CharMatcher.inRange('a', 'z'))
            .or(CharMatcher.inRange('A', 'Z'));
    private static final String BLANK_GEOMETRY = "GEOMETRYCOLLECTION EMPTY";

    private final Shape shape;
    private final String separator;
    private final int geometryColumn;
    private final TextCursor line = new TextCursor();
    private final Bounds bounds = new Bounds();
    private final FieldCursor fields;
    private final GeometryField geometry = new GeometryField(line, bounds);
    private final NumberFields numbers;
    private LineHints hints;

    private int firstField;
    private int geometryEnd;
    private boolean blankGeometry;
    private long id;

    /** A parser with the shape's own separator and column. */
    public ShapeLine(Shape shape) {
        this(shape, Optional.empty(), OptionalInt.empty());
    }

    /**
     * @param separator any text that cannot be part of a value; a tab may be written as backslash and t
     * @param geometryColumn the field of the geometry or its first number, from 1
     */
    public ShapeLine(Shape shape, Optional<String> separator, OptionalInt geometryColumn) {
        this.shape = shape;
        this.separator = separator.orElse(shape.defaultSeparator()).replace("\\t", "\t");
        this.geometryColumn = geometryColumn.orElse(shape.defaultGeometryColumn());
        if (this.separator.isEmpty() || PART_OF_A_VALUE.matchesAnyOf(this.separator)) {
            throw HeapmapException.invalidRequest("separator " + FieldCursor.name(this.separator)
                    + " is empty or could be part of a value; use one such as ',', ';', '|' or '\\t'");
        }
        if (this.geometryColumn < 1) {
            throw HeapmapException.invalidRequest("geometry_column counts from 1, but is " + this.geometryColumn);
        }
        if (shape.hasIdAndTags() && this.geometryColumn != shape.defaultGeometryColumn()) {
            throw HeapmapException.invalidRequest("Shape '" + shape
                    + "' has its geometry in column 2; for another geometry_column use shape 'wkt' or 'point'");
        }
        this.fields = new FieldCursor(line, this.separator, shape.hasIdAndTags());
        this.numbers = new NumberFields(line, fields, bounds, shape.numberCount());
    }

    /**
     * Parses a line without its newline. Returns false if it is blank, or only separators.
     *
     * @throws InvalidGeometryException if it is malformed; no other method fails afterwards
     */
    public boolean parse(byte[] bytes, int offset, int length) {
        try {
            return read(bytes, offset, length);
        } catch (InvalidGeometryException e) {
            if (hints == null) {
                hints = new LineHints(shape, separator, geometryColumn);
            }
            throw hints.hint(bytes, offset, length).map(e::withHint).orElse(e);
        }
    }

    boolean read(byte[] bytes, int offset, int length) {
        bounds.clear();
        line.reset(bytes, offset, length > 0 && bytes[offset + length - 1] == '\r' ? length - 1 : length);
        fields.skipAlignment();
        firstField = line.position();
        if (fields.skipBlankFields()) {
            return false;
        }
        line.moveTo(firstField);
        for (int column = 1; column < geometryColumn; column++) {
            if (shape.hasIdAndTags()) {
                readId();
            } else {
                fields.skipField();
            }
            fields.expectNextField();
        }
        if (shape.numberCount() > 0) {
            blankGeometry = !numbers.scan();
        } else {
            blankGeometry = !fields.openValue();
            if (!blankGeometry) {
                geometry.scan();
            }
            fields.closeValue();
        }
        geometryEnd = line.position();
        return true;
    }

    private void readId() {
        fields.openValue();
        int start = line.position();
        boolean negative = line.accept('-');
        if (!TextCursor.isDigit(line.peek())) {
            throw line.expected("an id");
        }
        id = 0;
        try {
            for (; TextCursor.isDigit(line.peek()); line.moveTo(line.position() + 1)) {
                int digit = line.peek() - '0';
                id = Math.addExact(Math.multiplyExact(id, 10), negative ? -digit : digit);
            }
        } catch (ArithmeticException e) {
            throw line.errorAt(start, "the id does not fit a bigint");
        }
        fields.closeValue();
    }

    /** Whether the geometry is EMPTY or its field is blank, so that there are no bounds. */
    public boolean isEmpty() {
        return bounds.isEmpty();
    }

    /** The parser's own object, which the next line overwrites; empty after a blank line too. */
    public Bounds bounds() {
        return bounds;
    }

    public double x1() {
        return bounds.x1();
    }

    public double y1() {
        return bounds.y1();
    }

    public double x2() {
        return bounds.x2();
    }

    public double y2() {
        return bounds.y2();
    }

    /** Writes two-dimensional WKT with exactly the line's bounds. */
    public void writeGeometry(ValueSink sink) {
        if (blankGeometry) {
            sink.writeString(BLANK_GEOMETRY);
        } else if (shape.numberCount() > 0) {
            numbers.writeWkt(sink);
        } else {
            sink.writeBytes(geometry.wktBytes(), geometry.wktOffset(), geometry.wktLength());
        }
    }

    /** How many bytes {@link #writeGeometry} writes. */
    public int geometryLength() {
        if (blankGeometry) {
            return BLANK_GEOMETRY.length();
        }
        return shape.numberCount() > 0 ? numbers.wktLength() : geometry.wktLength();
    }

    /** Every field but the geometry's, without its quotes. */
    public List<String> fields() {
        List<String> others = new ArrayList<>();
        line.moveTo(firstField);
        for (int column = 1; column < geometryColumn; column++) {
            others.add(fields.readField());
            fields.nextField();
        }
        line.moveTo(geometryEnd);
        while (fields.nextField()) {
            others.add(fields.readField());
        }
        return others;
    }

    /** Only for a shape that {@link Shape#hasIdAndTags}. */
    public long id() {
        return id;
    }

    /** Only for a shape that {@link Shape#hasIdAndTags}; empty if the line ends after its geometry. */
    public Map<String, String> tags() {
        line.moveTo(geometryEnd);
        return fields.nextField() ? OsmTags.parse(fields.readField()) : Map.of();
    }
}
