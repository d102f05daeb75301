package io.heapmap.hive.function;

import org.apache.hadoop.hive.ql.exec.Description;

@Description(
        name = "st_file_mbr",
        value =
                "_FUNC_(geom | x, y | x1, y1, x2, y2 | line, shape) - The bounding rectangle, count and size of a set of geometries")
public final class StFileMbr extends FileMbrResolver {
    public StFileMbr() {
        super(FileMbrEvaluator.Strict::new);
    }
}
