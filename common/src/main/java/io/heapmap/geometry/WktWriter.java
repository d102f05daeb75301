package io.heapmap.geometry;

import java.util.ArrayDeque;
import java.util.Deque;

/** Writes what a scanner reads as two-dimensional WKT, in the spelling that the most readers accept. */
final class WktWriter implements GeometryListener {
    private final StringBuilder text = new StringBuilder();
    private final Deque<Open> open = new ArrayDeque<>();

    /** A geometry that has begun: where its text starts, with the comma before it, and how many items it has. */
    private static final class Open {
        private final GeometryType type;
        private final int start;
        private int items;

        Open(GeometryType type, int start) {
            this.type = type;
            this.start = start;
        }
    }

    @Override
    public void begin(GeometryType type) {
        Open parent = open.peek();
        Open geometry = new Open(type.plainest(), text.length());
        if (parent != null) {
            beginItem(parent);
        }
        if (!isImplied(geometry, parent)) {
            text.append(geometry.type).append(' ');
        }
        open.push(geometry);
    }

    @Override
    public void vertex(double x, double y) {
        beginItem(open.element());
        text.append(RectangleText.number(x)).append(' ').append(RectangleText.number(y));
    }

    @Override
    public void end() {
        Open geometry = open.pop();
        if (geometry.items > 0) {
            text.append(')');
        } else if (isImplied(geometry, open.peek())) {
            // Not every reader takes an EMPTY ring or part.
            text.setLength(geometry.start);
            open.element().items--;
        } else {
            text.append("EMPTY");
        }
    }

    @Override
    public String toString() {
        return text.toString();
    }

    private void beginItem(Open geometry) {
        text.append(geometry.items++ == 0 ? "(" : ", ");
    }

    private static boolean isImplied(Open geometry, Open parent) {
        return parent != null && parent.type.impliedMember() == geometry.type;
    }
}
