package io.heapmap.embedded;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.serde2.FetchFormatter;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.UnionObjectInspector;

/** Makes Hive hand over rows as the values of {@link HiveResult}, where it would join them into text. */
public final class JavaValueFormatter implements FetchFormatter<List<Object>> {
    @Override
    public void initialize(Configuration configuration, Properties properties) {}

    @Override
    public List<Object> convert(Object row, ObjectInspector inspector) {
        StructObjectInspector struct = (StructObjectInspector) inspector;
        return struct.getAllStructFieldRefs().stream()
                .map(field -> field(row, struct, field))
                .toList();
    }

    @Override
    public void close() {}

    private static Object field(Object data, StructObjectInspector struct, StructField field) {
        return value(struct.getStructFieldData(data, field), field.getFieldObjectInspector());
    }

    private static Object value(Object data, ObjectInspector inspector) {
        if (data == null) {
            return null;
        }
        if (inspector instanceof ListObjectInspector list) {
            return list.getList(data).stream()
                    .map(element -> value(element, list.getListElementObjectInspector()))
                    .toList();
        }
        if (inspector instanceof MapObjectInspector map) {
            Map<Object, Object> entries = new LinkedHashMap<>();
            map.getMap(data)
                    .forEach((key, value) -> entries.put(
                            value(key, map.getMapKeyObjectInspector()),
                            value(value, map.getMapValueObjectInspector())));
            return entries;
        }
        if (inspector instanceof StructObjectInspector struct) {
            Map<String, Object> fields = new LinkedHashMap<>();
            struct.getAllStructFieldRefs()
                    .forEach(field -> fields.put(field.getFieldName(), field(data, struct, field)));
            return fields;
        }
        if (inspector instanceof UnionObjectInspector union) {
            return value(union.getField(data), union.getObjectInspectors().get(union.getTag(data)));
        }
        return primitive(((PrimitiveObjectInspector) inspector).getPrimitiveJavaObject(data));
    }

    private static Object primitive(Object value) {
        if (value instanceof HiveDecimal decimal) {
            return decimal.bigDecimalValue();
        }
        boolean plain = value == null || value instanceof Number || value instanceof Boolean || value instanceof byte[];
        return plain ? value : value.toString();
    }
}
