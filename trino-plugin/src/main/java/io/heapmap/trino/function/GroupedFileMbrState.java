package io.heapmap.trino.function;

import static io.airlift.slice.SizeOf.sizeOf;
import static io.airlift.slice.SizeOf.sizeOfLongArray;
import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import io.heapmap.geometry.Bounds;
import io.heapmap.geometry.FileMbr;
import io.trino.spi.function.GroupedAccumulatorState;
import java.util.Arrays;

/** Seven longs for each group, in pages, so that growing copies no group and leaves no large gap unused. */
final class GroupedFileMbrState extends FileMbrState implements GroupedAccumulatorState {
    private static final int LONGS_PER_GROUP = 7;
    private static final int GROUPS_PER_PAGE = 1024;
    private static final int LONGS_PER_PAGE = LONGS_PER_GROUP * GROUPS_PER_PAGE;

    private final FileMbr current = new FileMbr();
    private long[][] pages = {};
    private int pageCount;
    private int group;

    @Override
    public void setGroupId(int groupId) {
        group = groupId;
    }

    @Override
    public void ensureCapacity(int groupCount) {
        int needed = Math.ceilDiv(groupCount, GROUPS_PER_PAGE);
        if (needed > pages.length) {
            pages = Arrays.copyOf(pages, Math.max(needed, 2 * pages.length));
        }
        while (pageCount < needed) {
            pages[pageCount++] = new long[LONGS_PER_PAGE];
        }
    }

    /** A new group is all zeros, which is right because corners count only beside a record. */
    @Override
    FileMbr load() {
        long[] page = pages[group / GROUPS_PER_PAGE];
        int at = group % GROUPS_PER_PAGE * LONGS_PER_GROUP;
        current.clear();
        current.merge(
                longBitsToDouble(page[at]),
                longBitsToDouble(page[at + 1]),
                longBitsToDouble(page[at + 2]),
                longBitsToDouble(page[at + 3]),
                page[at + 4],
                page[at + 5],
                page[at + 6]);
        return current;
    }

    @Override
    void store() {
        long[] page = pages[group / GROUPS_PER_PAGE];
        int at = group % GROUPS_PER_PAGE * LONGS_PER_GROUP;
        Bounds bounds = current.bounds();
        page[at] = doubleToRawLongBits(bounds.x1());
        page[at + 1] = doubleToRawLongBits(bounds.y1());
        page[at + 2] = doubleToRawLongBits(bounds.x2());
        page[at + 3] = doubleToRawLongBits(bounds.y2());
        page[at + 4] = current.recordCount();
        page[at + 5] = current.size();
        page[at + 6] = current.skippedCount();
    }

    @Override
    public long getEstimatedSize() {
        return FIXED_BYTES + sizeOf(pages) + pageCount * sizeOfLongArray(LONGS_PER_PAGE);
    }
}
