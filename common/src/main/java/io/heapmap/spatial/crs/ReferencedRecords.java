package io.heapmap.spatial.crs;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.heapmap.HeapmapException;
import io.heapmap.geometry.Crs;
import io.heapmap.spatial.record.FileAccess;
import io.heapmap.spatial.record.RecordFormat;
import io.heapmap.spatial.record.RecordScan;
import io.heapmap.spatial.record.RecordSource;
import io.heapmap.spatial.scan.SpatialDirectory;
import io.heapmap.storage.Storage;
import io.heapmap.storage.StoredFile;
import io.heapmap.table.Column;
import io.heapmap.table.ColumnType;
import io.heapmap.table.Estimate;
import io.heapmap.table.Filter;
import io.heapmap.table.ScanMetrics;
import io.heapmap.table.SpatialColumns;
import io.heapmap.table.SpatialPredicate;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A format's records in the table's reference system. A file or a record in another is converted if there is a {@code
 * to_crs}, and is an error otherwise.
 */
public record ReferencedRecords(RecordFormat format, CrsOptions options, SystemAgreement agreement)
        implements RecordFormat {
    /** The directory as its properties about reference systems have it. */
    public static SpatialDirectory applyTo(SpatialDirectory plain, SystemAgreement agreement) {
        RecordFormat format = plain.format();
        if (!format.hasGeometry()) {
            return plain;
        }
        CrsOptions options = CrsOptions.from(plain.spec());
        return new SpatialDirectory(
                plain.storage(),
                plain.spec(),
                new ReferencedRecords(format, options, agreement),
                new ReferencedIndex(plain.foreign(), options, new DeclaredSystems(plain.storage(), format), agreement));
    }

    /** Whether a record that names this system may be given as it is. */
    boolean covers(Crs declared) {
        return options.covers(declared) || (options.crs().isEmpty() && agreement.admitsSrid(declared));
    }

    static HeapmapException noSource(String location) {
        return HeapmapException.invalidRequest(
                "%s names no reference system, so to_crs has none to convert from; set crs to the one that its coordinates are in"
                        .formatted(location));
    }

    @Override
    public Crs crs() {
        return options.target().or(options::crs).orElseGet(format::crs);
    }

    @Override
    public List<Column> columns() {
        return format.columns().stream()
                .map(column ->
                        column.type() == ColumnType.GEOMETRY && column.name().equals(SpatialColumns.GEOMETRY)
                                ? Column.geometry(column.name(), column.comment(), crs())
                                : column)
                .toList();
    }

    /** Naming a system changes no bound, so statistics that were made without one hold. */
    @Override
    public Map<String, String> settings() {
        if (options.target().isEmpty()) {
            return format.settings();
        }
        Map<String, String> settings = new TreeMap<>(format.settings());
        settings.put(CrsOptions.TO_CRS.name(), crs().definition());
        options.crs().ifPresent(crs -> settings.put(CrsOptions.CRS.name(), crs.definition()));
        options.overridden().ifPresent(crs -> settings.put(CrsOptions.OVERRIDDEN.name(), crs.definition()));
        return settings;
    }

    @Override
    public RecordSource open(Storage storage, RecordScan scan) throws IOException {
        boolean mayConvert = options.target().isPresent();
        if (options.ignoresFiles() || (options.crs().isEmpty() && !mayConvert && !format.recordsDeclareCrs())) {
            return format.open(storage, scan);
        }
        StoredFile file = scan.split().file();
        Crs declared = new DeclaredSystems(storage, format).of(file);
        Crs source = options.covers(declared) ? options.crs().orElse(Crs.UNKNOWN) : declared;
        if (!mayConvert && options.crs().isPresent() && !options.covers(declared)) {
            throw disagreement(file.location(), declared);
        }
        boolean converts = mayConvert && (format.recordsDeclareCrs() || !source.sameAs(crs()));
        if (!converts && !format.recordsDeclareCrs()) {
            return format.open(storage, scan);
        }
        return new ReferencedSource(format.open(storage, converts ? unbounded(scan) : scan), this, scan, source);
    }

    /** @param place a file, or a record in one */
    HeapmapException disagreement(String place, Crs declared) {
        return HeapmapException.badData(
                options.crs().isPresent()
                        ? "%s is in %s, and the table's crs is %s; set to_crs to read both in one system"
                                .formatted(
                                        place,
                                        declared.brief(),
                                        options.crs().orElseThrow().brief())
                        : "%s is in %s, and the table has no crs; set crs = %<s, or crs = 'unknown' to pass over it"
                                .formatted(place, declared.brief()));
    }

    /** Whatever a file knows of bounds is in its own system. */
    private static RecordScan unbounded(RecordScan scan) {
        Filter filter = scan.filter();
        return new RecordScan(
                scan.split(),
                scan.fields(),
                scan.need() == RecordScan.Need.NOTHING ? RecordScan.Need.NOTHING : RecordScan.Need.GEOMETRY,
                new Filter(withoutBounds(filter.columns()), withoutBounds(filter.orNull()), SpatialPredicate.ANY),
                scan.metrics());
    }

    private static <T> ImmutableMap<String, T> withoutBounds(Map<String, T> columns) {
        return ImmutableMap.copyOf(Maps.filterKeys(columns, name -> !SpatialColumns.NAMES.contains(name)));
    }

    @Override
    public RecordFormat skipping() {
        return new ReferencedRecords(format.skipping(), options, agreement);
    }

    @Override
    public List<Column> fields() {
        return format.fields();
    }

    @Override
    public List<Column> statisticsFields() {
        return format.statisticsFields();
    }

    @Override
    public FileAccess access(StoredFile file) {
        return format.access(file);
    }

    @Override
    public boolean verifyOwnIndex(Storage storage, StoredFile file, ScanMetrics metrics) throws IOException {
        return format.verifyOwnIndex(storage, file, metrics);
    }

    @Override
    public boolean isData(StoredFile file) {
        return format.isData(file);
    }

    @Override
    public List<String> companionsOf(String name) {
        return format.companionsOf(name);
    }

    @Override
    public Estimate estimate(Storage storage, StoredFile file, Estimate sampled) throws IOException {
        return format.estimate(storage, file, sampled);
    }
}
