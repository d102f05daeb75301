package io.heapmap.hive.table;

import static io.heapmap.hive.table.TableDefinition.FILE;
import static io.heapmap.hive.table.TableDefinition.FORMAT;
import static io.heapmap.hive.table.TableDefinition.PREFIX;

import io.heapmap.HeapmapException;
import io.heapmap.storage.Storage;
import io.heapmap.storage.StoredFile;
import io.heapmap.table.TableSpec;
import java.io.IOException;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.HiveMetaHook;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.utils.MetaStoreUtils;
import org.apache.hadoop.hive.serde.serdeConstants;

/** Checks a definition before the metastore stores it, and keeps the metastore from making or deleting directories. */
public final class HeapmapMetaHook implements HiveMetaHook {
    private final Configuration configuration;

    public HeapmapMetaHook(Configuration configuration) {
        this.configuration = configuration;
    }

    @Override
    public void preCreateTable(Table table) throws MetaException {
        admit(table);
    }

    @Override
    public void preAlterTable(Table table, EnvironmentContext context) throws MetaException {
        HiveMetaHook.super.preAlterTable(table, context);
        admit(table);
    }

    /** A client without this jar can have changed the properties unchecked. */
    @Override
    public void preDropTable(Table table) throws MetaException {
        requireDataOutlives(table);
    }

    @Override
    public void commitCreateTable(Table table) {}

    @Override
    public void rollbackCreateTable(Table table) {}

    @Override
    public void commitDropTable(Table table, boolean deleteData) {}

    @Override
    public void rollbackDropTable(Table table) {}

    private void admit(Table table) throws MetaException {
        requireDataOutlives(table);
        if (table.getPartitionKeysSize() > 0 || table.getSd().getBucketColsSize() > 0) {
            throw new MetaException(
                    "A heapmap table's files have their own layout; leave out PARTITIONED BY and CLUSTERED BY");
        }
        Properties properties = MetaStoreUtils.getTableMetadata(table);
        // Hive would apply these to the rows of every split.
        if (properties.containsKey(serdeConstants.HEADER_COUNT)
                || properties.containsKey(serdeConstants.FOOTER_COUNT)) {
            throw new MetaException(
                    "A heapmap table takes neither %s nor %s; for a header, set heapmap.skip_header_line_count"
                            .formatted(serdeConstants.HEADER_COUNT, serdeConstants.FOOTER_COUNT));
        }
        try {
            complete(table, TableDefinition.of(properties));
        } catch (IOException | HeapmapException e) {
            throw (MetaException) new MetaException(e.getMessage()).initCause(e);
        }
    }

    /** Checks the definition against its files, and stores what was learnt from them. */
    private void complete(Table table, TableDefinition definition) throws IOException {
        Storage storage = Storage.shared(configuration);
        // The metastore would create a missing location.
        StoredFile location = storage.require(new Path(definition.directory()));
        TableSpec spec = definition.check(storage);
        if (!definition.properties().containsKey(FORMAT)) {
            table.putToParameters(PREFIX + FORMAT, spec.format());
        }
        if (!location.directory()) {
            table.getSd().setLocation(location.path().getParent().toString());
            table.putToParameters(PREFIX + FILE, location.name());
        }
    }

    private static void requireDataOutlives(Table table) throws MetaException {
        if (!MetaStoreUtils.isExternalTable(table) || MetaStoreUtils.isExternalTablePurge(table)) {
            throw new MetaException(
                    "A heapmap table must be EXTERNAL and without external.table.purge, or dropping it would delete its files");
        }
    }
}
