package io.heapmap.hive.function;

import io.heapmap.geometry.Bounds;
import io.heapmap.geometry.RectangleText;
import org.apache.hadoop.hive.ql.exec.Description;

@Description(name = "st_mbr_geojson", value = "_FUNC_(mbr) - A bounding rectangle as GeoJSON")
public final class StMbrGeoJson extends MbrTextFunction {
    public StMbrGeoJson() {
        super("st_mbr_geojson");
    }

    @Override
    String format(Bounds bounds) {
        return RectangleText.geoJson(bounds);
    }
}
