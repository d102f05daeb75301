package io.heapmap.embedded;

import java.util.List;
import java.util.Map;

/**
 * What a statement returned.
 *
 * @param rows null, boxed primitives, {@code String}, {@code byte[]}, {@code BigDecimal}, {@code List} for an array, and
 *     {@code Map} for a map or for a struct's fields in order; any other type as its text
 * @param counters by group and name; empty unless the statement ran a Tez job
 */
public record HiveResult(List<String> columns, List<List<Object>> rows, Map<String, Map<String, Long>> counters) {
    public boolean ranTezJob() {
        return !counters.isEmpty();
    }

    /** A counter's value, which is zero if it was never counted. */
    public long counter(String group, String name) {
        return counters.getOrDefault(group, Map.of()).getOrDefault(name, 0L);
    }

    /** The value of a result that has one row and one column. */
    public Object onlyValue() {
        if (rows.size() != 1 || rows.get(0).size() != 1) {
            throw new IllegalStateException("Expected one value, but the result is " + rows);
        }
        return rows.get(0).get(0);
    }
}
