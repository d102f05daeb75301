package io.heapmap.geometry.crs;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Streams;
import java.text.ParseException;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** PROJJSON is ISO's well-known text in another syntax. The library reads only the latter. */
final class ProjJsonReader {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Map<String, String> NAMED_UNITS = Map.of(
            "degree", "ANGLEUNIT[\"degree\",0.017453292519943295]",
            "metre", "LENGTHUNIT[\"metre\",1]",
            "unity", "SCALEUNIT[\"unity\",1]");

    private ProjJsonReader() {}

    /** The code that the text gives for the whole system. */
    static Optional<String> identifier(String text) {
        try {
            JsonNode system = JSON.readTree(text);
            return Optional.of(
                            system.has("id")
                                    ? system.get("id")
                                    : system.path("ids").path(0))
                    .filter(JsonNode::isObject)
                    .map(id -> id.path("authority").asText() + ":"
                            + id.path("code").asText());
        } catch (JsonProcessingException e) {
            return Optional.empty();
        }
    }

    static String toWkt(String text) throws ParseException {
        try {
            return system(JSON.readTree(text));
        } catch (JsonProcessingException e) {
            throw new ParseException(e.getOriginalMessage(), 0);
        }
    }

    private static String system(JsonNode system) throws ParseException {
        String type = system.path("type").asText();
        JsonNode base = system.path("base_crs");
        JsonNode conversion = system.path("conversion");
        return switch (type) {
            case "GeographicCRS" -> named("GEOGCRS", system, datum(system), axes(system));
            case "ProjectedCRS" ->
                named(
                        "PROJCRS",
                        system,
                        named("BASEGEOGCRS", base, datum(base), NAMED_UNITS.get("degree")),
                        named(
                                "CONVERSION",
                                conversion,
                                named("METHOD", conversion.path("method"), id(conversion.path("method"))),
                                each(
                                        conversion.path("parameters"),
                                        parameter ->
                                                named("PARAMETER", parameter, measure(parameter, ""), id(parameter)))),
                        axes(system));
            case "CompoundCRS" -> system(system.path("components").path(0));
            default -> throw new ParseException("PROJJSON of the type '%s' is not read".formatted(type), 0);
        };
    }

    private static String datum(JsonNode system) {
        JsonNode datum = system.has("datum") ? system.get("datum") : system.path("datum_ensemble");
        JsonNode ellipsoid = datum.path("ellipsoid");
        JsonNode major = ellipsoid.has("radius") ? ellipsoid.get("radius") : ellipsoid.path("semi_major_axis");
        double minor = value(ellipsoid.has("semi_minor_axis") ? ellipsoid.get("semi_minor_axis") : major);
        double inverseFlattening = ellipsoid
                .path("inverse_flattening")
                .asDouble(minor == value(major) ? 0 : value(major) / (value(major) - minor));
        JsonNode meridian = datum.path("prime_meridian");
        return join(Stream.of(
                named(
                        "DATUM",
                        datum,
                        named(
                                "ELLIPSOID",
                                ellipsoid,
                                value(major) + "," + inverseFlattening,
                                unit(major.path("unit"), "metre")),
                        id(datum)),
                meridian.isObject() ? named("PRIMEM", meridian, measure(meridian.path("longitude"), "degree")) : ""));
    }

    private static String axes(JsonNode system) {
        JsonNode axes = system.path("coordinate_system").path("axis");
        return "CS[%s,%d],%s"
                .formatted(
                        word(system.path("coordinate_system").path("subtype")),
                        axes.size(),
                        each(
                                axes,
                                axis -> named(
                                        "AXIS",
                                        axis,
                                        word(axis.path("direction")),
                                        axis.has("meridian")
                                                ? "MERIDIAN["
                                                        + measure(
                                                                axis.get("meridian")
                                                                        .path("longitude"),
                                                                "degree") + "]"
                                                : "",
                                        unit(axis.path("unit"), ""))));
    }

    /** A bare number, or one with its unit. */
    private static String measure(JsonNode measure, String usualUnit) {
        return join(Stream.of(Double.toString(value(measure)), unit(measure.path("unit"), usualUnit)));
    }

    private static double value(JsonNode measure) {
        return (measure.isObject() ? measure.path("value") : measure).asDouble(Double.NaN);
    }

    private static String unit(JsonNode unit, String usual) {
        if (!unit.isObject()) {
            return NAMED_UNITS.getOrDefault(unit.asText(usual), "");
        }
        String keyword = switch (unit.path("type").asText()) {
            case "LinearUnit" -> "LENGTHUNIT";
            case "AngularUnit" -> "ANGLEUNIT";
            default -> "SCALEUNIT";
        };
        return named(keyword, unit, Double.toString(value(unit.path("conversion_factor"))));
    }

    private static String id(JsonNode object) {
        JsonNode id = object.path("id");
        return id.path("authority").asText().equals("EPSG")
                ? "ID[\"EPSG\",%d]".formatted(id.path("code").asInt())
                : "";
    }

    private static String word(JsonNode word) {
        return word.asText().replaceAll("\\W", "");
    }

    private static String named(String keyword, JsonNode object, String... members) {
        String name = object.path("name").asText().replace("\"", "\"\"");
        return "%s[%s]".formatted(keyword, join(Stream.concat(Stream.of('"' + name + '"'), Stream.of(members))));
    }

    private static String each(JsonNode array, Function<JsonNode, String> text) {
        return join(Streams.stream(array).map(text));
    }

    private static String join(Stream<String> members) {
        return members.filter(member -> !member.isEmpty()).collect(Collectors.joining(","));
    }
}
