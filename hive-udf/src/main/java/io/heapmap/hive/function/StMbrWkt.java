package io.heapmap.hive.function;

import io.heapmap.geometry.Bounds;
import io.heapmap.geometry.RectangleText;
import org.apache.hadoop.hive.ql.exec.Description;

@Description(name = "st_mbr_wkt", value = "_FUNC_(mbr) - A bounding rectangle as WKT")
public final class StMbrWkt extends MbrTextFunction {
    public StMbrWkt() {
        super("st_mbr_wkt");
    }

    @Override
    String format(Bounds bounds) {
        return RectangleText.wkt(bounds);
    }
}
