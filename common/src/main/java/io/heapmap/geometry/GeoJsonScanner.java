package io.heapmap.geometry;

import static com.fasterxml.jackson.core.JsonToken.END_ARRAY;
import static com.fasterxml.jackson.core.JsonToken.START_ARRAY;
import static com.fasterxml.jackson.core.JsonToken.START_OBJECT;
import static com.fasterxml.jackson.core.JsonToken.VALUE_NULL;
import static com.fasterxml.jackson.core.JsonToken.VALUE_STRING;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;

/** Reads one GeoJSON geometry, Feature or FeatureCollection. Members may come in any order; a bbox is not trusted. */
final class GeoJsonScanner {
    private static final JsonFactory JSON =
            JsonFactory.builder().disable(JsonFactory.Feature.CHARSET_DETECTION).build();
    private static final int MAX_ARRAY_DEPTH = 4;
    private static final int NO_POSITION = 0;

    /** The member that holds a type's content, and for coordinates, in how many arrays the numbers lie. */
    private record Content(String member, int depth) {}

    private static final Map<String, Content> TYPES = Map.of(
            "Point", new Content("coordinates", 1),
            "MultiPoint", new Content("coordinates", 2),
            "LineString", new Content("coordinates", 2),
            "MultiLineString", new Content("coordinates", 3),
            "Polygon", new Content("coordinates", 3),
            "MultiPolygon", new Content("coordinates", MAX_ARRAY_DEPTH),
            "GeometryCollection", new Content("geometries", NO_POSITION),
            "Feature", new Content("geometry", NO_POSITION),
            "FeatureCollection", new Content("features", NO_POSITION));

    private final TextCursor text;
    private final Bounds bounds;
    private final JsonParser json;
    private final int start;

    private GeoJsonScanner(TextCursor text, Bounds bounds, JsonParser json) {
        this.text = text;
        this.bounds = bounds;
        this.json = json;
        this.start = text.position();
    }

    /** Reads one object and stops just after it. */
    static void scan(TextCursor text, Bounds bounds) {
        try (JsonParser json = JSON.createParser(text.bytes(), text.position(), text.end() - text.position())) {
            new GeoJsonScanner(text, bounds, json).document();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void document() throws IOException {
        try {
            json.nextToken();
            object(0);
            text.moveTo(start + (int) json.currentLocation().getByteOffset());
        } catch (JsonEOFException e) {
            throw text.errorAt(text.end(), "cut off, expected more JSON");
        } catch (JsonProcessingException e) {
            throw error("bad JSON (" + e.getOriginalMessage() + ")");
        }
    }

    /** Returns the member that held the object's content. */
    private String object(int nesting) throws IOException {
        if (json.currentToken() != START_OBJECT) {
            throw error("expected a GeoJSON object");
        }
        String type = null;
        Content found = null;
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            JsonToken value = json.nextToken();
            switch (name) {
                case "type" -> {
                    if (value != VALUE_STRING || !TYPES.containsKey(json.getText())) {
                        throw error("unknown GeoJSON type");
                    }
                    type = json.getText();
                }
                case "coordinates", "geometries", "geometry", "features" -> {
                    if (found != null) {
                        throw error("an object has both \"" + found.member() + "\" and \"" + name + "\"");
                    }
                    found = new Content(name, content(name, nesting));
                }
                default -> json.skipChildren();
            }
        }
        if (type == null) {
            throw error("a GeoJSON object needs \"type\"");
        }
        Content wanted = TYPES.get(type);
        if (found == null || !found.member().equals(wanted.member())) {
            throw error("a " + type + " needs \"" + wanted.member() + "\"");
        }
        if (found.depth() != NO_POSITION && found.depth() != wanted.depth()) {
            throw error("the numbers of a " + type + " must lie at array depth " + wanted.depth());
        }
        return found.member();
    }

    private int content(String member, int nesting) throws IOException {
        if (member.equals("coordinates")) {
            return coordinates(1);
        }
        if (member.equals("geometry")) {
            if (json.currentToken() != VALUE_NULL) {
                child(false, nesting);
            }
            return NO_POSITION;
        }
        boolean features = member.equals("features");
        if (nesting == GeometryType.MAX_NESTING) {
            throw error(GeometryType.TOO_DEEP);
        }
        expectArray();
        while (json.nextToken() != END_ARRAY) {
            child(features, nesting + 1);
        }
        return NO_POSITION;
    }

    private void child(boolean feature, int nesting) throws IOException {
        String member = object(nesting);
        if (member.equals("features") || member.equals("geometry") != feature) {
            throw error(feature ? "expected a Feature" : "expected a geometry");
        }
    }

    /** Returns how deep the positions lie. */
    private int coordinates(int depth) throws IOException {
        expectArray();
        if (depth > MAX_ARRAY_DEPTH) {
            throw error("coordinates lie more than " + MAX_ARRAY_DEPTH + " arrays deep");
        }
        if (json.nextToken().isNumeric()) {
            position();
            return depth;
        }
        int found = NO_POSITION;
        for (; json.currentToken() != END_ARRAY; json.nextToken()) {
            int next = coordinates(depth + 1);
            if (next != NO_POSITION && found != NO_POSITION && next != found) {
                throw error("positions lie at different depths");
            }
            found = Math.max(found, next);
        }
        return found;
    }

    private void position() throws IOException {
        double x = finite();
        json.nextToken();
        bounds.include(x, finite());
        while (json.nextToken() != END_ARRAY) {
            if (json.currentToken() != VALUE_NULL) {
                expectNumber();
            }
        }
    }

    private double finite() throws IOException {
        expectNumber();
        // Jackson would take -0 for the integer 0.
        double value =
                JavaDoubleParser.parseDouble(json.getTextCharacters(), json.getTextOffset(), json.getTextLength());
        if (!Double.isFinite(value)) {
            throw error("a coordinate is NaN or infinite");
        }
        return value;
    }

    private void expectNumber() {
        if (!json.currentToken().isNumeric()) {
            throw error("expected a number");
        }
    }

    private void expectArray() {
        if (json.currentToken() != START_ARRAY) {
            throw error("expected an array");
        }
    }

    private InvalidGeometryException error(String reason) {
        long offset = Math.max(0, json.currentTokenLocation().getByteOffset());
        return text.errorAt((int) Math.min(start + offset, text.end()), reason);
    }
}
