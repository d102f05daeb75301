package io.heapmap.hive.function;

import org.apache.hadoop.hive.ql.exec.Description;

@Description(
        name = "try_st_mbr",
        value = "_FUNC_(geom) - The bounding rectangle of a geometry, or NULL if it is unreadable")
public final class TryStMbr extends MbrFunction {
    public TryStMbr() {
        super("try_st_mbr", /* lenient= */ true);
    }
}
