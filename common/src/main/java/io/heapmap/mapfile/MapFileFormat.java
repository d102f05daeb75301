package io.heapmap.mapfile;

import io.heapmap.storage.Storage;
import io.heapmap.storage.StoredFile;
import io.heapmap.table.ScanMetrics;
import io.heapmap.table.Table;
import io.heapmap.table.TableFormat;
import io.heapmap.table.TableProperty;
import io.heapmap.table.TableSpec;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** {@code format = 'mapfile'}. */
public final class MapFileFormat implements TableFormat {
    public static final String NAME = "mapfile";
    public static final String KEY = "key";
    public static final String VALUE = "value";

    private final PartCache cache;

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
        return WriteOptions.PROPERTIES;
    }

    @Override
    public boolean recognizes(Storage storage, StoredFile location, Map<String, String> properties) throws IOException {
        return PartListing.holdsMapFiles(storage, location);
    }

    @Override
    public Table open(Storage storage, TableSpec spec) {
        WriteOptions.of(spec);
        return new MapFileTable(storage, spec.path(), cache);
    }

    /** Whether a part has a Bloom filter that lookups would use. */
    public boolean trustsFilter(Storage storage, Part part) throws IOException {
        return part.bloom().isPresent()
                && cache.survey(storage, part, true, new ScanMetrics()).filter().isPresent();
    }
}
