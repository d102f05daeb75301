package io.heapmap.master;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import io.heapmap.geometry.Bounds;
import io.heapmap.geometry.Rectangle;
import io.heapmap.table.ColumnType;
import io.heapmap.table.Filter;
import io.heapmap.table.RowLayout;
import io.heapmap.table.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** What a filter asks of the columns {@code x1, y1, x2, y2}, and so which records and files it can need. */
public final class Window {
    public static final List<String> COLUMNS = List.of("x1", "y1", "x2", "y2");

    private final Filter filter;
    private final boolean constrained;
    private final Span x1;
    private final Span y1;
    private final Span x2;
    private final Span y2;

    /** The closed interval around a column's ranges. */
    private record Span(double low, double high) {
        static Span of(RangeSet<Value> ranges) {
            if (ranges.isEmpty()) {
                return new Span(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);
            }
            Range<Value> span = ranges.span();
            return new Span(
                    span.hasLowerBound() ? number(span.lowerEndpoint()) : Double.NEGATIVE_INFINITY,
                    span.hasUpperBound() ? number(span.upperEndpoint()) : Double.POSITIVE_INFINITY);
        }

        /** A filter sorts NaN above every number. */
        private static double number(Value value) {
            double number = ((Value.Floating) value).value();
            return Double.isNaN(number) ? Double.POSITIVE_INFINITY : number;
        }

        boolean holds(double value) {
            return low <= value && value <= high;
        }
    }

    public Window(Filter filter) {
        this.filter = filter;
        constrained = COLUMNS.stream().anyMatch(filter::constrains);
        x1 = Span.of(filter.ranges("x1"));
        y1 = Span.of(filter.ranges("y1"));
        x2 = Span.of(filter.ranges("x2"));
        y2 = Span.of(filter.ranges("y2"));
    }

    /** Adds the four columns to a layout. {@code subject} ends their comments: "Least x ...". */
    public static <R> RowLayout<R> withBoundsColumns(
            RowLayout<R> layout, String subject, Function<R, Optional<Rectangle>> bounds) {
        return layout.with("x1", ColumnType.DOUBLE, "Least x " + subject, edge(bounds, Rectangle::x1))
                .with("y1", ColumnType.DOUBLE, "Least y " + subject, edge(bounds, Rectangle::y1))
                .with("x2", ColumnType.DOUBLE, "Greatest x " + subject, edge(bounds, Rectangle::x2))
                .with("y2", ColumnType.DOUBLE, "Greatest y " + subject, edge(bounds, Rectangle::y2));
    }

    private static <R> RowLayout.FieldWriter<R> edge(
            Function<R, Optional<Rectangle>> bounds, ToDoubleFunction<Rectangle> edge) {
        return (row, sink) -> {
            Optional<Rectangle> rectangle = bounds.apply(row);
            if (rectangle.isPresent()) {
                sink.writeDouble(edge.applyAsDouble(rectangle.get()));
            } else {
                sink.writeNull();
            }
        };
    }

    public boolean mayAdmit(Bounds record) {
        return !constrained
                || (!record.isEmpty()
                        && x1.holds(record.x1())
                        && y1.holds(record.y1())
                        && x2.holds(record.x2())
                        && y2.holds(record.y2()));
    }

    /** Whether a file whose records all lie inside {@code bounds} may hold a wanted one. */
    public boolean mayAdmitAnyWithin(Optional<Rectangle> bounds) {
        return !constrained
                || bounds.filter(box -> meets("x1", box.x1(), box.x2())
                                && meets("x2", box.x1(), box.x2())
                                && meets("y1", box.y1(), box.y2())
                                && meets("y2", box.y1(), box.y2()))
                        .isPresent();
    }

    private boolean meets(String column, double low, double high) {
        return filter.ranges(column).intersects(Range.closed(Value.of(low), Value.of(high)));
    }

    /**
     * The window's lower left corner, for the reference point. It is taken one step outside, because SpatialHadoop
     * does not copy a record into a cell that only its right or top edge touches.
     */
    public Cells.Corner corner() {
        return new Cells.Corner(Math.nextDown(x2.low()), Math.nextDown(y2.low()));
    }

    /** Whether the reference point of a wanted record may lie in a cell. */
    public boolean mayBeReportedBy(Optional<Rectangle> cell, Cells.Corner corner) {
        Rectangle referencePoints = new Rectangle(
                Math.max(corner.x(), x1.low()),
                Math.max(corner.y(), y1.low()),
                Math.min(Math.max(corner.x(), x1.high()), x2.high()),
                Math.min(Math.max(corner.y(), y1.high()), y2.high()));
        return !constrained || cell.filter(referencePoints::intersects).isPresent();
    }
}
