package io.heapmap.mapfile;

import io.heapmap.mapfile.analyze.Analyzer;
import io.heapmap.mapfile.part.PartListing;
import io.heapmap.mapfile.read.MapFileTable;
import io.heapmap.mapfile.read.PartCache;
import io.heapmap.mapfile.read.RecordTable;
import io.heapmap.mapfile.read.ValueFormat;
import io.heapmap.mapfile.write.MapFileWrites;
import io.heapmap.mapfile.write.WriteOptions;
import io.heapmap.storage.Storage;
import io.heapmap.storage.StoredFile;
import io.heapmap.table.Column;
import io.heapmap.table.Table;
import io.heapmap.table.TableDefinition;
import io.heapmap.table.TableFormat;
import io.heapmap.table.TableProperty;
import io.heapmap.table.TableSpec;
import io.heapmap.table.WrittenDefinition;
import io.heapmap.text.ColumnTypes;
import io.heapmap.text.SampleCache;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** {@code format = 'mapfile'}. */
public final class MapFileFormat implements TableFormat {
    public static final String NAME = "mapfile";

    private final PartCache cache;
    private final SampleCache samples = new SampleCache();

    /** Creates the format, with at most {@code cacheBytes} of indexes and filters kept between queries. */
    public MapFileFormat(long cacheBytes) {
        this(new PartCache(cacheBytes));
    }

    MapFileFormat(PartCache cache) {
        this.cache = cache;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public List<TableProperty> properties() {
        return Stream.of(
                        WriteOptions.PROPERTIES,
                        List.of(ValueFormat.PROPERTY, TableProperty.IGNORE_MISSING_FILES),
                        ColumnTypes.PROPERTIES)
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public boolean recognizes(Storage storage, StoredFile location, Map<String, String> properties) throws IOException {
        return PartListing.holdsMapFiles(storage, location);
    }

    @Override
    public Table open(Storage storage, TableSpec spec) {
        return open(storage, new TableDefinition(spec, List.of(), null));
    }

    @Override
    public Table open(Storage storage, TableDefinition definition) {
        return table(storage, definition.spec(), definition.columns());
    }

    @Override
    public TableDefinition define(Storage storage, TableSpec spec, List<Path> locations, List<Column> declared)
            throws IOException {
        // A column list says for itself whether it wants the value or its fields.
        TableSpec settled = WrittenDefinition.read(storage, locations.get(0), NAME)
                .filter(written -> declared.isEmpty())
                .map(written -> written.fillIn(spec, List.of(ValueFormat.PROPERTY)))
                .orElse(spec);
        List<MapFileTable> tables = locations.stream()
                .map(location -> table(storage, settled.at(location), declared))
                .toList();
        return tables.get(0).define(settled, tables.subList(1, tables.size()), samples);
    }

    @Override
    public int sampledPartitions(TableSpec spec) {
        return RecordTable.sampledPartitions(spec);
    }

    private MapFileTable table(Storage storage, TableSpec spec, List<Column> defined) {
        Analyzer analyzer = new Analyzer(storage, spec, WriteOptions.of(spec).bloomErrorRate(), cache.budget());
        return new MapFileTable(storage, spec, defined, cache, List.of(new MapFileWrites(storage, spec), analyzer));
    }
}
