package io.heapmap.hive.function;

import org.apache.hadoop.hive.ql.exec.Description;

@Description(
        name = "try_st_file_mbr",
        value = "_FUNC_(geom) - Like st_file_mbr, but skips and counts unreadable values")
public final class TryStFileMbr extends FileMbrResolver {
    public TryStFileMbr() {
        super(FileMbrEvaluator.Lenient::new);
    }
}
