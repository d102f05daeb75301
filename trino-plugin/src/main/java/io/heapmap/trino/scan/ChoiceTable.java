package io.heapmap.trino.scan;

import io.airlift.slice.Slice;
import io.heapmap.table.Distribution;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.connector.InMemoryRecordSet;
import io.trino.spi.connector.RecordCursor;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.connector.SystemTable;
import io.trino.spi.predicate.Domain;
import io.trino.spi.predicate.TupleDomain;
import io.trino.spi.predicate.ValueSet;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.VarcharType;
import java.util.List;

/**
 * {@code system.choice}: one row, with the texts that the query compares its column {@code choice} with. A BI tool can
 * only add a WHERE clause to a view, and this lets the view compute with what was typed, with no SQL template.
 */
public final class ChoiceTable implements SystemTable {
    public static final SchemaTableName NAME = new SchemaTableName("system", "choice");

    private static final ConnectorTableMetadata METADATA = new ConnectorTableMetadata(
            NAME,
            List.of(
                    new ColumnMetadata("choice", VarcharType.VARCHAR),
                    new ColumnMetadata("choices", new ArrayType(VarcharType.VARCHAR))));

    @Override
    public Distribution getDistribution() {
        return Distribution.SINGLE_COORDINATOR;
    }

    @Override
    public ConnectorTableMetadata getTableMetadata() {
        return METADATA;
    }

    @Override
    public RecordCursor cursor(
            ConnectorTransactionHandle transaction, ConnectorSession session, TupleDomain<Integer> constraint) {
        List<Slice> choices = constraint
                .getDomains()
                .map(domains -> domains.get(0))
                .map(Domain::getValues)
                .filter(ValueSet::isDiscreteSet)
                .stream()
                .flatMap(values -> values.getDiscreteSet().stream())
                .map(Slice.class::cast)
                .toList();
        BlockBuilder array = VarcharType.VARCHAR.createBlockBuilder(null, choices.size());
        choices.forEach(choice -> VarcharType.VARCHAR.writeSlice(array, choice));
        return InMemoryRecordSet.builder(METADATA)
                .addRow(choices.isEmpty() ? "" : choices.getFirst().toStringUtf8(), array.build())
                .build()
                .cursor();
    }
}
