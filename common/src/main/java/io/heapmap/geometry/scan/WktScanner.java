package io.heapmap.geometry.scan;

import static io.heapmap.geometry.GeometryType.CIRCULARSTRING;
import static io.heapmap.geometry.GeometryType.GEOMETRYCOLLECTION;
import static io.heapmap.geometry.GeometryType.LINESTRING;
import static io.heapmap.geometry.GeometryType.MULTIPOINT;
import static io.heapmap.geometry.GeometryType.POINT;
import static io.heapmap.geometry.scan.TextCursor.isLetter;
import static io.heapmap.geometry.scan.TextCursor.isSpace;

import com.google.common.primitives.Ints;
import io.heapmap.geometry.Bounds;
import io.heapmap.geometry.GeometryListener;
import io.heapmap.geometry.GeometryType;

/** Reads WKT and EWKT. */
final class WktScanner {
    private static final GeometryType[] TYPES = GeometryType.values();
    private static final int UNDECLARED = 0;
    private static final int MAX_DIMENSIONS = 4;

    private final TextCursor text;
    private final Bounds bounds;
    private final GeometryListener listener;
    private final VertexSkimmer skimmer;
    private final ArcBounds arcs;
    private final Bounds beforeHoles = new Bounds();

    private int dimensions;
    /** Whether a vertex's third number is its M. */
    private boolean onlyM;

    private double z;
    private double m;
    private int nesting;
    private int plainStart;
    private int srid;
    private int curvesRead;

    WktScanner(TextCursor text, Bounds bounds, GeometryListener listener) {
        this.text = text;
        this.bounds = bounds;
        this.listener = listener;
        this.skimmer = new VertexSkimmer(text, bounds);
        this.arcs = new ArcBounds(bounds);
    }

    /** Reads one geometry and stops just after it. */
    void scan() {
        if (!scanUsualPoint()) {
            scanAny();
        }
    }

    /** A point is so short that finding its type the general way would take longer than reading its numbers. */
    private boolean scanUsualPoint() {
        plainStart = text.position();
        int length = PointSkimmer.openingLength(text.peekWord());
        if (length == 0) {
            return false;
        }
        text.moveTo(plainStart + length);
        onlyM = false;
        dimensions = UNDECLARED;
        listener.begin(POINT);
        if (!readUsualVertex()) {
            point();
        }
        expect(')', "')'");
        listener.end();
        return true;
    }

    private void scanAny() {
        nesting = 0;
        srid = 0;
        onlyM = false;
        skimmer.clear();
        if (text.acceptKeyword("SRID")) {
            readSrid();
        }
        plainStart = text.position();
        if (text.acceptKeyword("EMPTY")) {
            plainStart = -1;
            listener.begin(GEOMETRYCOLLECTION);
            listener.end();
        } else {
            body(typeName());
        }
        skimmer.finish();
    }

    /** Where the text after any SRID starts; negative if it has Z, M or a spelling that some readers refuse. */
    int plainStart() {
        return plainStart;
    }

    /** That of the last value; 0 if it has none. */
    int srid() {
        return srid;
    }

    private void readSrid() {
        expect('=', "'='");
        text.skipSpace();
        boolean none = text.accept('-');
        int start = text.position();
        text.expectDigits("an SRID");
        for (int at = start; !none && at < text.position(); at++) {
            srid = Ints.saturatedCast(10L * srid + text.peekAt(at) - '0');
        }
        expect(';', "';'");
        text.skipSpace();
    }

    private GeometryType typeName() {
        int start = text.position();
        GeometryType type = typeWord();
        if (type != null) {
            text.skipSpace();
            boolean hasZ = text.acceptKeyword("Z");
            boolean hasM = text.acceptKeyword("M");
            // A member that names no dimensions has those of its collection.
            onlyM = (hasZ || hasM) ? !hasZ : onlyM;
            dimensions = hasZ && hasM ? 4 : hasZ || hasM ? 3 : UNDECLARED;
            if (dimensions != UNDECLARED || type != type.plainest()) {
                plainStart = -1;
            }
            if (!isLetter(text.peek()) || isSpace(text.peekAt(text.position() - 1))) {
                return type;
            }
        }
        throw text.errorAt(start, "unknown geometry type");
    }

    private GeometryType typeWord() {
        for (GeometryType type : TYPES) {
            if (text.acceptKeyword(type.name())) {
                return type;
            }
        }
        if (text.acceptKeyword("LINEARRING")) {
            plainStart = -1;
            return LINESTRING;
        }
        return null;
    }

    private void body(GeometryType type) {
        if (type == GEOMETRYCOLLECTION && nesting == GeometryType.MAX_NESTING) {
            throw text.errorAt(text.position(), GeometryType.TOO_DEEP);
        }
        listener.begin(type);
        text.skipSpace();
        if (text.accept('(')) {
            if (type == POINT) {
                point();
                expect(')', "')'");
            } else {
                list(type);
                expect(')', "',' or ')'");
            }
        } else if (!text.acceptKeyword("EMPTY")) {
            throw text.expected("'(' or EMPTY");
        }
        listener.end();
    }

    private void list(GeometryType type) {
        if (type == LINESTRING) {
            vertices();
        } else if (type == CIRCULARSTRING) {
            curvesRead++;
            arcs.begin();
            do {
                vertex(true);
            } while (acceptComma());
            if (!arcs.isComplete()) {
                throw text.errorAt(text.position(), ArcBounds.BAD_COUNT);
            }
        } else if (type.hasRings()) {
            rings(type);
        } else {
            int outer = nesting;
            nesting += type == GEOMETRYCOLLECTION ? 1 : 0;
            boolean inherited = onlyM;
            do {
                member(type);
                onlyM = inherited;
            } while (acceptComma());
            nesting = outer;
        }
    }

    /** Holes are checked, but only the shell has a say in the bounds. */
    private void rings(GeometryType type) {
        int curvesBefore = curvesRead;
        do {
            member(type);
            if (!acceptComma()) {
                return;
            }
        } while (curvesRead == curvesBefore);
        skimmer.finish();
        beforeHoles.set(bounds);
        do {
            member(type);
        } while (acceptComma());
        skimmer.finish();
        skimmer.clear();
        bounds.endHoles(beforeHoles);
    }

    private void vertices() {
        curvesRead++;
        do {
            if (listener == GeometryListener.NONE ? !skimToClosingBracket() : !readToClosingBracket()) {
                vertex(false);
            }
        } while (acceptComma());
    }

    /** Like {@link #skimToClosingBracket}, but every vertex is heard. */
    private boolean readToClosingBracket() {
        while (readUsualVertex()) {
            if (!text.accept(',')) {
                return true;
            }
            text.accept(' ');
        }
        return false;
    }

    /** Reads two numbers with one space between them and none after, if that is what comes next. */
    private boolean readUsualVertex() {
        int start = text.position();
        if ((dimensions != 2 && dimensions != UNDECLARED) || !atDigits()) {
            return false;
        }
        double x = text.readFinite();
        double y = text.accept(' ') && atDigits() ? text.readFinite() : Double.NaN;
        if (Double.isNaN(y) || (text.peek() != ',' && text.peek() != ')')) {
            text.moveTo(start);
            return false;
        }
        dimensions = 2;
        listener.vertex(x, y, Double.NaN, Double.NaN);
        bounds.include(x, y);
        return true;
    }

    /** False at a space, and at NaN with or without a sign. It does not branch on the sign, which is hard to predict. */
    private boolean atDigits() {
        return text.peek() > ',' && text.peek() <= '9' && text.peekAt(text.position() + 1) <= '9';
    }

    private boolean skimToClosingBracket() {
        text.skipSpace();
        int start = text.position();
        int assumed = dimensions == UNDECLARED ? 2 : dimensions;
        boolean finished = skimmer.skim(assumed);
        dimensions = text.position() > start ? assumed : dimensions;
        return finished;
    }

    private void member(GeometryType parent) {
        int next = text.skipSpace();
        int start = text.position();
        boolean named = isLetter(next) && next != 'E' && next != 'e';
        if (parent == MULTIPOINT && next != '(' && next != 'E' && next != 'e') {
            listener.begin(POINT);
            point();
            listener.end();
        } else if (named) {
            GeometryType type = typeName();
            if (!parent.mayHold(type)) {
                throw text.errorAt(start, parent + " cannot hold " + type);
            }
            if (type == parent.impliedMember()) {
                plainStart = -1;
            }
            body(type);
        } else if (parent == GEOMETRYCOLLECTION) {
            throw text.expected("a geometry type");
        } else {
            body(parent.impliedMember());
        }
    }

    /** GEOS and GeoPandas write an EMPTY point as two NaNs. */
    private void point() {
        text.skipSpace();
        int start = text.position();
        if (text.acceptNaN() && isSpace(text.peek())) {
            text.skipSpace();
            if (text.acceptNaN()) {
                plainStart = -1;
                readMeasures();
                return;
            }
        }
        text.moveTo(start);
        vertex(false);
    }

    private void vertex(boolean onArc) {
        text.skipSpace();
        int start = text.position();
        double x = text.readFinite();
        if (!isSpace(text.peek())) {
            throw text.expected("a space between x and y");
        }
        text.skipSpace();
        double y = text.readFinite();
        int count = readMeasures();
        // Vertices of unlike length are most often a lost comma, which would hide a vertex.
        if (dimensions != UNDECLARED && count != dimensions && text.peek() != TextCursor.END) {
            throw text.errorAt(start, "expected " + dimensions + " numbers in a vertex, found " + count);
        }
        dimensions = count;
        listener.vertex(x, y, count > 2 ? z : Double.NaN, count > 2 ? m : Double.NaN);
        if (!onArc) {
            bounds.include(x, y);
        } else if (!arcs.add(x, y)) {
            throw text.errorAt(start, ArcBounds.TOO_LARGE);
        }
    }

    /** Reads any Z and M, which SQL Server may give as NULL. Returns how many numbers the vertex has. */
    private int readMeasures() {
        int count = 2;
        while (count < MAX_DIMENSIONS && isSpace(text.peek()) && text.skipSpace() != ',' && text.peek() != ')') {
            double value = text.acceptKeyword("NULL") ? Double.NaN : text.readNumber();
            z = count > 2 ? (onlyM ? m : z) : (onlyM ? Double.NaN : value);
            m = count > 2 || onlyM ? value : Double.NaN;
            count++;
            plainStart = -1;
        }
        return count;
    }

    private boolean acceptComma() {
        text.skipSpace();
        return text.accept(',');
    }

    private void expect(char character, String what) {
        text.skipSpace();
        if (!text.accept(character)) {
            throw text.expected(what);
        }
    }
}
