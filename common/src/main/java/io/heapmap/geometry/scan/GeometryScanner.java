package io.heapmap.geometry.scan;

import static io.heapmap.geometry.scan.TextCursor.END;

import io.heapmap.geometry.Bounds;
import io.heapmap.geometry.GeometryListener;
import io.heapmap.geometry.GeometryType;
import io.heapmap.geometry.InvalidGeometryException;
import io.heapmap.geometry.Rectangle;

/**
 * Finds the bounds of a geometry in any encoding, without building it. Each method returns the scanner's own {@link
 * Bounds}, which are empty for a blank or EMPTY value and hold until the next call, and throws {@link
 * InvalidGeometryException} for an unreadable one. A scanner serves one thread.
 */
public final class GeometryScanner {
    static final int HIVE_WKB_MARK = 0xFF;

    private final Bounds bounds;
    private final TextCursor text = new TextCursor();
    private final BinaryCursor binary = new BinaryCursor();
    private final GeometryListener listener;
    private final WktScanner wkt;
    private final HexWkbScanner hexWkb;
    private final WkbScanner wkb;
    private final EsriShapeScanner esriShape;

    public GeometryScanner() {
        this(new Bounds(), GeometryListener.NONE);
    }

    GeometryScanner(Bounds bounds, GeometryListener listener) {
        this.bounds = bounds;
        this.listener = listener;
        wkt = new WktScanner(text, bounds, listener);
        hexWkb = new HexWkbScanner(text, bounds, listener);
        wkb = new WkbScanner(binary, bounds, listener);
        esriShape = new EsriShapeScanner(binary, bounds, listener);
    }

    /** Reads UTF-8 text: WKT, EWKT, hex WKB, GeoJSON, Esri JSON, {@code x,y} or {@code x1,y1,x2,y2}. */
    public Bounds scanText(byte[] bytes, int offset, int length) {
        bounds.clear();
        if (listener == GeometryListener.NONE && PointSkimmer.skim(bytes, offset, offset + length, bounds)) {
            return bounds;
        }
        text.reset(bytes, offset, length);
        int first = text.skipSpace();
        if (TextCursor.isLetter(first) && !startsWithNonFiniteWord()) {
            wkt.scan();
        } else if (first == '{') {
            GeoJsonScanner.scan(text, bounds, listener);
        } else if (hexWkb.mayStart() && !startsWithListedNumber()) {
            hexWkb.scan();
        } else if (TextCursor.isLetter(first) || TextCursor.isDigit(first) || "+-.".indexOf(first) >= 0) {
            numberList();
        } else if (first != END) {
            throw text.expected("WKT, hex WKB, GeoJSON or numbers");
        }
        if (text.skipSpace() != END) {
            throw text.errorAt(text.position(), "trailing text");
        }
        return bounds;
    }

    /** Reads WKB, EWKB, ISO WKB or a GeoPackage's blob. No bytes at all are blank, like their hexadecimal text. */
    public Bounds scanWkb(byte[] bytes, int offset, int length) {
        startBinary(bytes, offset, length);
        if (length > 0) {
            wkb.scan();
        }
        return bounds;
    }

    /** Reads what Hive's ST_ functions return, or else WKB. */
    public Bounds scanHiveBinary(byte[] bytes, int offset, int length) {
        startBinary(bytes, offset, length);
        // Since HIVE-29698 they return an SRID, this mark and WKB. No type of WKB has the mark at that place.
        if (binary.peek(Integer.BYTES) == HIVE_WKB_MARK && !wkb.isGeoPackage()) {
            binary.skip(Integer.BYTES + 1);
            wkb.scan();
            return bounds;
        }
        return esriShape.scanHive(wkb.hasHeader() || wkb.isGeoPackage()) ? bounds : scanWkb(bytes, offset, length);
    }

    /** Reads the Geometry value of a Trino that stores Esri shapes. */
    public Bounds scanTrinoShape(byte[] bytes, int offset, int length) {
        startBinary(bytes, offset, length);
        esriShape.scanTrino();
        return bounds;
    }

    /** Checks a point that is given as numbers. Two NaNs are an EMPTY point. */
    public Bounds point(double x, double y) {
        bounds.clear();
        if (Double.isNaN(x) && Double.isNaN(y)) {
            return bounds;
        }
        if (!Double.isFinite(x) || !Double.isFinite(y)) {
            throw InvalidGeometryException.inNumbers("a coordinate is NaN or infinite", x, y);
        }
        bounds.include(x, y);
        return bounds;
    }

    /** Checks a rectangle that is given as numbers. */
    public Bounds rectangle(double x1, double y1, double x2, double y2) {
        Rectangle.check(x1, y1, x2, y2);
        bounds.clear();
        bounds.include(x1, y1);
        bounds.include(x2, y2);
        return bounds;
    }

    private void startBinary(byte[] bytes, int offset, int length) {
        bounds.clear();
        binary.reset(bytes, offset, length);
    }

    /** No geometry type starts like NaN or Infinity. */
    private boolean startsWithNonFiniteWord() {
        return text.atKeyword("NAN") || text.atKeyword("INF");
    }

    /** Tells {@code 01,02} and {@code 007.5,1} from hexadecimal text. */
    private boolean startsWithListedNumber() {
        int at = hexWkb.endOfDigits(text.position());
        while (TextCursor.isSpace(text.peekAt(at))) {
            at++;
        }
        int next = text.peekAt(at);
        return next == ',' || next == '.' || next == '-' || next == '+';
    }

    private void numberList() {
        int start = text.position();
        if (acceptTwoNaNs()) {
            return;
        }
        text.moveTo(start);
        listener.begin(GeometryType.LINESTRING);
        double x1 = text.readFinite();
        double y1 = nextInList("',' and y");
        bounds.include(x1, y1);
        if (text.skipSpace() == ',') {
            double x2 = nextInList("',' and x2");
            double y2 = nextInList("',' and y2");
            String fault = Rectangle.inversion(x1, y1, x2, y2);
            if (fault != null) {
                throw text.errorAt(start, fault);
            }
            bounds.include(x2, y2);
        }
        listener.end();
    }

    private boolean acceptTwoNaNs() {
        if (!text.acceptNaN() || text.skipSpace() != ',') {
            return false;
        }
        text.accept(',');
        text.skipSpace();
        return text.acceptNaN();
    }

    private double nextInList(String what) {
        text.skipSpace();
        if (!text.accept(',')) {
            throw text.expected(what);
        }
        text.skipSpace();
        return text.readFinite();
    }

    /** That of the last value that was read as WKB; 0 if it has none. */
    int wkbSrid() {
        return wkb.srid();
    }
}
