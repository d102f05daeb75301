package io.heapmap.table;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.Range;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a query can be known to need: for some columns, the ranges in which a wanted row's value lies. NULL lies in no
 * range, so a predicate that can hold for NULL leaves its column out.
 *
 * <p>A filter is advice. A table must return every row that it admits and may return others; the engine applies the
 * real predicate to whatever comes back.
 */
public record Filter(ImmutableMap<String, ImmutableRangeSet<Value>> columns) {
    public static final Filter ALL = new Filter(ImmutableMap.of());

    private static final Comparator<Range<Value>> BY_LOWER_END = Comparator.comparing(
            range -> range.hasLowerBound() ? range.lowerEndpoint() : null,
            Comparator.nullsFirst(Comparator.<Value>naturalOrder()));

    public static Filter of(String column, Iterable<Range<Value>> ranges) {
        // Every task makes its filter again, and for thousands of keys the tree in unionOf costs more than a sort.
        List<Range<Value>> disjoint = new ArrayList<>();
        for (Range<Value> range : ImmutableList.sortedCopyOf(BY_LOWER_END, ranges)) {
            int last = disjoint.size() - 1;
            if (last >= 0 && disjoint.get(last).isConnected(range)) {
                disjoint.set(last, disjoint.get(last).span(range));
            } else if (!range.isEmpty()) {
                disjoint.add(range);
            }
        }
        return new Filter(ImmutableMap.of(column, ImmutableRangeSet.copyOf(disjoint)));
    }

    public boolean constrains(String column) {
        return columns.containsKey(column);
    }

    /** The ranges of a column, which are everything if it is not constrained. */
    public ImmutableRangeSet<Value> ranges(String column) {
        return columns.getOrDefault(column, ImmutableRangeSet.of(Range.all()));
    }

    public Filter and(Filter other) {
        Map<String, ImmutableRangeSet<Value>> both = new HashMap<>(columns);
        other.columns.forEach((column, ranges) -> both.merge(column, ranges, ImmutableRangeSet::intersection));
        return new Filter(ImmutableMap.copyOf(both));
    }

    /** The narrowest filter that admits the rows of both. */
    public Filter or(Filter other) {
        ImmutableMap.Builder<String, ImmutableRangeSet<Value>> either = ImmutableMap.builder();
        columns.forEach((column, ranges) -> {
            if (other.constrains(column)) {
                either.put(column, ranges.union(other.ranges(column)));
            }
        });
        return new Filter(either.buildOrThrow());
    }
}
