package io.heapmap.hive.table;

import com.google.common.collect.Iterables;
import io.heapmap.HeapmapException;
import io.heapmap.table.Column;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.Writable;

/**
 * Tells Hive a table's columns. The files are asked only while a table without a column list is created; after that the
 * metastore has the columns, so a table whose files are gone can still be described and dropped.
 */
public final class HeapmapSerDe extends AbstractSerDe {
    private ObjectInspector rowInspector;

    @Override
    public void initialize(Configuration configuration, Properties table, Properties partition) throws SerDeException {
        super.initialize(configuration, table, partition);
        List<DeclaredColumn> declared = DeclaredColumn.of(properties);
        if (!declared.isEmpty()) {
            rowInspector = inspector(declared, getColumnComments());
            return;
        }
        try {
            List<Column> offered =
                    TableDefinition.of(properties).open(configuration).columns();
            rowInspector = inspector(
                    offered.stream().map(DeclaredColumn::of).toList(),
                    offered.stream().map(Column::comment).toList());
        } catch (IOException | HeapmapException e) {
            throw new SerDeException(e.getMessage(), e);
        }
    }

    @Override
    public ObjectInspector getObjectInspector() {
        return rowInspector;
    }

    @Override
    public Object deserialize(Writable row) {
        return ((HiveRow) row).fields();
    }

    @Override
    public Class<HiveRow> getSerializedClass() {
        return HiveRow.class;
    }

    @Override
    public boolean shouldStoreFieldsInMetastore(Map<String, String> tableParameters) {
        return true;
    }

    private static ObjectInspector inspector(List<DeclaredColumn> columns, List<String> comments) {
        return ObjectInspectorFactory.getStandardStructObjectInspector(
                columns.stream().map(DeclaredColumn::name).toList(),
                columns.stream()
                        .map(column -> TypeInfoUtils.getTypeInfoFromTypeString(column.type()))
                        .map(TypeInfoUtils::getStandardWritableObjectInspectorFromTypeInfo)
                        .toList(),
                // Hive drops empty comments from the end of its list.
                IntStream.range(0, columns.size())
                        .mapToObj(column -> Iterables.get(comments, column, ""))
                        .toList());
    }
}
