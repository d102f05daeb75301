package io.heapmap.hive.function;

import org.apache.hadoop.hive.ql.exec.Description;

@Description(name = "st_mbr", value = "_FUNC_(geom) - The bounding rectangle of a geometry")
public final class StMbr extends MbrFunction {
    public StMbr() {
        super("st_mbr", /* lenient= */ false);
    }
}
