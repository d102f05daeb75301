package io.heapmap.hive.table;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Range;
import io.heapmap.table.Filter;
import io.heapmap.table.Value;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.UDFLike;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBaseCompare;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBetween;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBridge;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFIn;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPAnd;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqual;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualOrGreaterThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualOrLessThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPGreaterThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPLessThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPOr;

/**
 * Finds a {@link Filter} that admits every row for which a Hive predicate can be true. Only a bare column against
 * constants of its own type counts, since Hive compares mixed types by rules of its own; its planner has already given
 * literals the column's type wherever that loses nothing.
 */
final class Predicates {
    private static final Map<Class<? extends GenericUDF>, Function<Value, Range<Value>>> COMPARISONS = Map.of(
            GenericUDFOPEqual.class, Range::singleton,
            GenericUDFOPLessThan.class, Range::lessThan,
            GenericUDFOPEqualOrLessThan.class, Range::atMost,
            GenericUDFOPGreaterThan.class, Range::greaterThan,
            GenericUDFOPEqualOrGreaterThan.class, Range::atLeast);
    private static final CharMatcher LIKE_SYNTAX = CharMatcher.anyOf("%_\\");
    /** IN and LIKE decode a value first, so this character in a constant also matches any malformed UTF-8. */
    private static final char REPLACEMENT_CHARACTER = 0xFFFD;

    private Predicates() {}

    static Filter toFilter(ExprNodeDesc predicate) {
        if (!(predicate instanceof ExprNodeGenericFuncDesc call)) {
            return Filter.ALL;
        }
        GenericUDF function = call.getGenericUDF();
        List<ExprNodeDesc> arguments = call.getChildren();
        if (function instanceof GenericUDFOPAnd) {
            return arguments.stream().map(Predicates::toFilter).reduce(Filter.ALL, Filter::and);
        }
        if (function instanceof GenericUDFOPOr) {
            return arguments.stream()
                    .map(Predicates::toFilter)
                    .reduce(Filter::or)
                    .orElse(Filter.ALL);
        }
        if (function instanceof GenericUDFIn) {
            return ranges(arguments.get(0), arguments.subList(1, arguments.size()), Range::singleton);
        }
        if (function instanceof GenericUDFBetween) {
            return between(arguments.get(0), arguments.get(1), arguments.get(2), arguments.get(3));
        }
        if (function instanceof GenericUDFBridge bridge
                && bridge.getUdfClassName().equals(UDFLike.class.getName())) {
            return like(arguments.get(0), arguments.get(1));
        }
        if (function instanceof GenericUDFBaseCompare && COMPARISONS.containsKey(function.getClass())) {
            return arguments.get(0) instanceof ExprNodeColumnDesc
                    ? compare(arguments.get(0), arguments.get(1), COMPARISONS.get(function.getClass()))
                    : compare(
                            arguments.get(1),
                            arguments.get(0),
                            COMPARISONS.get(function.flip().getClass()));
        }
        return Filter.ALL;
    }

    private static Filter between(ExprNodeDesc negated, ExprNodeDesc column, ExprNodeDesc low, ExprNodeDesc high) {
        // If one bound has another type, Hive's vectorizer converts the column for both.
        if (!(negated instanceof ExprNodeConstantDesc flag)
                || !low.getTypeInfo().equals(high.getTypeInfo())) {
            return Filter.ALL;
        }
        return Boolean.TRUE.equals(flag.getValue())
                ? compare(column, low, Range::lessThan).or(compare(column, high, Range::greaterThan))
                : compare(column, low, Range::atLeast).and(compare(column, high, Range::atMost));
    }

    private static Filter like(ExprNodeDesc column, ExprNodeDesc pattern) {
        if (!(pattern instanceof ExprNodeConstantDesc constant) || !(constant.getValue() instanceof String text)) {
            return Filter.ALL;
        }
        int end = LIKE_SYNTAX.indexIn(text);
        if (end <= 0) {
            return end == 0 ? Filter.ALL : compare(column, pattern, Range::singleton);
        }
        String prefix = text.substring(0, end);
        byte[] limit = prefix.getBytes(StandardCharsets.UTF_8);
        // No byte of UTF-8 is 0xFF, so this never overflows.
        limit[limit.length - 1]++;
        return compare(column, new ExprNodeConstantDesc(prefix), start -> Range.closedOpen(start, Value.of(limit)));
    }

    private static Filter compare(ExprNodeDesc column, ExprNodeDesc constant, Function<Value, Range<Value>> range) {
        return ranges(column, List.of(constant), range);
    }

    private static Filter ranges(
            ExprNodeDesc operand, List<ExprNodeDesc> constants, Function<Value, Range<Value>> range) {
        if (!(operand instanceof ExprNodeColumnDesc column) || column.getIsPartitionColOrVirtualCol()) {
            return Filter.ALL;
        }
        List<Range<Value>> ranges = constants.stream()
                .filter(constant -> constant.getTypeInfo().equals(column.getTypeInfo()))
                .flatMap(constant -> value(constant).stream())
                .map(range)
                .toList();
        return ranges.size() == constants.size() ? Filter.of(column.getColumn(), ranges) : Filter.ALL;
    }

    private static Optional<Value> value(ExprNodeDesc expression) {
        if (!(expression instanceof ExprNodeConstantDesc constant) || constant.getValue() == null) {
            return Optional.empty();
        }
        Object value = constant.getValue();
        return switch (constant.getTypeString()) {
            case "boolean" -> Optional.of(Value.of(Boolean.TRUE.equals(value) ? 1 : 0));
            case "tinyint", "smallint", "int", "bigint" -> Optional.of(Value.of(((Number) value).longValue()));
            // Hive's row and vectorized operators disagree about NaN.
            case "float", "double" ->
                Optional.of(((Number) value).doubleValue())
                        .filter(number -> !number.isNaN())
                        .map(Value::of);
            case "string" ->
                Optional.of(value.toString())
                        .filter(text -> text.indexOf(REPLACEMENT_CHARACTER) < 0)
                        .map(Value::of);
            case "binary" -> Optional.of(Value.of((byte[]) value));
            default -> Optional.empty();
        };
    }
}
