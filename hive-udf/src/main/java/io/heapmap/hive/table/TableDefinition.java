package io.heapmap.hive.table;

import io.heapmap.HeapmapException;
import io.heapmap.TableFormats;
import io.heapmap.storage.Json;
import io.heapmap.storage.Locations;
import io.heapmap.storage.Storage;
import io.heapmap.table.Table;
import io.heapmap.table.TableSpec;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.hive_metastoreConstants;

/**
 * A Hive table in heapmap's terms.
 *
 * @param directory Hive's LOCATION
 * @param properties the table's {@code heapmap.} properties, without that prefix
 * @param columns those declared; empty while a table without a column list is being created
 */
public record TableDefinition(String directory, Map<String, String> properties, List<DeclaredColumn> columns) {
    static final String PREFIX = "heapmap.";
    static final String FORMAT = "format";
    /** Hive's LOCATION can only be a directory, so a table over one file names it here. */
    static final String FILE = "file";

    private static final String SIDE_TABLE = "side_table";
    /** One key for everything, since Hive copies each table's job properties over those of the table before. */
    private static final String JOB_PROPERTY = "io.heapmap.hive.table";
    /** Tez containers are small, so the cache keeps to a share of the heap. */
    private static final TableFormats FORMATS = new TableFormats(
            Math.min(TableFormats.DEFAULT_CACHE_BYTES, Runtime.getRuntime().maxMemory() / 8));

    /** Reads the properties in which Hive describes a table to its SerDe. */
    public static TableDefinition of(Properties table) {
        String directory = table.getProperty(hive_metastoreConstants.META_TABLE_LOCATION);
        if (directory == null) {
            throw HeapmapException.invalidRequest("A heapmap table needs the LOCATION of its files");
        }
        Map<String, String> properties = new HashMap<>();
        for (String key : table.stringPropertyNames()) {
            String name = key.toLowerCase(Locale.ROOT);
            if (name.startsWith(PREFIX)) {
                properties.put(name.substring(PREFIX.length()), table.getProperty(key));
            }
        }
        return new TableDefinition(directory, properties, DeclaredColumn.of(table));
    }

    static TableDefinition of(Configuration job) {
        // A plain get would expand any ${...} in the user's text.
        String json = job.getRaw(JOB_PROPERTY);
        if (json == null) {
            throw HeapmapException.invalidRequest(
                    "heapmap's input format works only in a table STORED BY 'io.heapmap.hive.HeapmapStorageHandler'");
        }
        return Json.decode(json, TableDefinition.class);
    }

    public void addTo(Map<String, String> jobProperties) {
        jobProperties.put(JOB_PROPERTY, Json.encode(this));
    }

    Table open(Configuration configuration) throws IOException {
        Storage storage = Storage.shared(configuration);
        TableSpec spec = spec(storage);
        return sideTableOrWhole(FORMATS.open(storage, spec), spec);
    }

    /** Checks the properties and columns against the files, and returns the spec with its format filled in. */
    TableSpec check(Storage storage) throws IOException {
        TableSpec spec = spec(storage);
        DeclaredColumn.resolve(
                columns,
                sideTableOrWhole(FORMATS.openChecked(storage, spec), spec).columns());
        return spec;
    }

    private Table sideTableOrWhole(Table table, TableSpec spec) {
        String side = properties.get(SIDE_TABLE);
        if (side == null) {
            return table;
        }
        return table.userSideTable(side.toLowerCase(Locale.ROOT))
                .orElseThrow(() -> HeapmapException.invalidRequest(
                        "Format '%s' has no side table '%s'; %s is 'files' for shapes and map files, or 'master' for shapes"
                                .formatted(spec.format(), side, PREFIX + SIDE_TABLE)));
    }

    /** Looks at the files only if no format is named. */
    private TableSpec spec(Storage storage) throws IOException {
        Map<String, String> ofFormat = new HashMap<>(properties);
        String format = ofFormat.remove(FORMAT);
        String location = location(ofFormat.remove(FILE));
        ofFormat.remove(SIDE_TABLE);
        return format == null ? FORMATS.infer(storage, location, ofFormat) : new TableSpec(format, location, ofFormat);
    }

    private String location(String file) {
        if (file == null) {
            return directory;
        }
        if (file.contains("/") || List.of("", ".", "..").contains(file)) {
            throw HeapmapException.invalidRequest(
                    "Property %s must be the name of a file in LOCATION, not '%s'".formatted(PREFIX + FILE, file));
        }
        return Locations.child(new Path(directory), file).toString();
    }
}
