package io.heapmap.trino.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.sun.management.ThreadMXBean;
import io.heapmap.geometry.Rectangle;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.Test;

class GroupedFileMbrStateTest {
    private static final int GROUPS = 10_000_000;

    @Test
    void tenMillionGroupsTakeUnder64BytesEachAndSaySo() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        GroupedFileMbrState state = new GroupedFileMbrState();
        for (int group = 0; group < GROUPS; group++) {
            state.ensureCapacity(group + 1);
            state.setGroupId(group);
            state.add(state.scanner().point(group, -group), 1);
        }
        long allocated = threads.getCurrentThreadAllocatedBytes() - before;

        assertThat(allocated).isLessThan(64L * GROUPS);
        assertThat(state.getEstimatedSize()).isCloseTo(allocated, withinPercentage(1));
        for (int group = 0; group < GROUPS; group += 9973) {
            state.setGroupId(group);
            assertThat(state.load().bounds().toRectangle()).contains(new Rectangle(group, -group, group, -group));
        }
    }
}
