package io.heapmap.format.geoparquet;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.base.Strings;
import io.heapmap.HeapmapException;
import io.heapmap.geometry.Crs;
import io.heapmap.geometry.Edge;
import io.heapmap.geometry.Rectangle;
import io.heapmap.parquet.Field;
import io.heapmap.parquet.Footer;
import io.heapmap.parquet.ParquetFile;
import io.heapmap.storage.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.Type;

/** What a footer says of its geometry columns: under the key {@code geo}, and by Parquet's own types. */
record GeoMetadata(Footer footer, JsonNode geo) {
    static final String KEY = "geo";
    static final String WKB = "WKB";
    /** The fields of a covering, in the order of {@link Edge}. */
    static final List<String> COVERING = List.of("xmin", "ymin", "xmax", "ymax");

    private static final String STORED_CRS = "projjson:";
    private static final String SRID = "srid:";
    /** Python writes the bounds of nothing as NaN. */
    private static final ObjectReader READER = Json.MAPPER.reader().with(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS);

    static GeoMetadata of(ParquetFile file) {
        String json = file.footer().metadata().get(KEY);
        try {
            return new GeoMetadata(file.footer(), json == null ? MissingNode.getInstance() : READER.readTree(json));
        } catch (JsonProcessingException e) {
            throw HeapmapException.badData(
                    "Cannot read the geo metadata of %s: %s; have the file written anew"
                            .formatted(file.stored().location(), e.getOriginalMessage()),
                    e);
        }
    }

    /** The primary column, or else the first that is declared at all. */
    Optional<Field> primary() {
        return footer.root()
                .child(geo.path("primary_column").asText())
                .filter(this::declares)
                .or(() ->
                        footer.root().children().stream().filter(this::declares).findFirst());
    }

    boolean declares(Field field) {
        return column(field).isObject()
                || logical(field).isSetGEOMETRY()
                || logical(field).isSetGEOGRAPHY();
    }

    String encoding(Field field) {
        return column(field).path("encoding").asText(WKB);
    }

    boolean isPlanar(Field field) {
        return !logical(field).isSetGEOGRAPHY()
                && column(field).path("edges").asText("planar").equals("planar");
    }

    Crs crs(Field field) {
        JsonNode crs = column(field).path("crs");
        if (!crs.isMissingNode()) {
            return crs.isNull() ? Crs.UNKNOWN : new Crs(crs.isTextual() ? crs.asText() : crs.toString());
        }
        LogicalType type = logical(field);
        String text = Strings.nullToEmpty(
                type.isSetGEOMETRY() ? type.getGEOMETRY().crs : type.isSetGEOGRAPHY() ? type.getGEOGRAPHY().crs : null);
        if (text.isEmpty() || text.equals(SRID + 0)) {
            return text.isEmpty() && declares(field) ? Crs.WGS84 : Crs.UNKNOWN;
        }
        if (text.startsWith(STORED_CRS)) {
            return new Crs(requireNonNullElse(footer.metadata().get(text.substring(STORED_CRS.length())), text));
        }
        return new Crs(text.startsWith(SRID) ? "EPSG:" + text.substring(SRID.length()) : text);
    }

    /** The four leaves that bound each record; none unless all are there. */
    List<Field> covering(Field field) {
        List<Field> leaves = new ArrayList<>();
        for (String edge : COVERING) {
            Optional<Field> found = Optional.of(footer.root());
            for (JsonNode name : column(field).path("covering").path("bbox").path(edge)) {
                found = found.flatMap(parent -> parent.child(name.asText()));
            }
            found.filter(leaf -> leaf.isFlat(Type.FLOAT) || leaf.isFlat(Type.DOUBLE))
                    .ifPresent(leaves::add);
        }
        return leaves.size() == COVERING.size() ? leaves : List.of();
    }

    /** Widened by its last digits, since writers have rounded it to the nearest. */
    Rectangle bbox(Field field) {
        JsonNode numbers = column(field).path("bbox");
        int half = numbers.size() / 2;
        return half < 2 || numbers.size() % 2 != 0
                ? BoundsClaims.PLANE
                : BoundsClaims.box(
                        widen(numbers.path(0), -1),
                        widen(numbers.path(1), -1),
                        widen(numbers.path(half), 1),
                        widen(numbers.path(half + 1), 1));
    }

    private static double widen(JsonNode number, int direction) {
        double value = number.asDouble(Double.NaN);
        return Double.isFinite(value)
                ? value
                        + direction
                                * Math.min(0.1, BigDecimal.valueOf(value).ulp().doubleValue())
                : Double.NaN;
    }

    private JsonNode column(Field field) {
        return geo.path("columns").path(field.name());
    }

    private static LogicalType logical(Field field) {
        return requireNonNullElseGet(field.element().logicalType, LogicalType::new);
    }
}
