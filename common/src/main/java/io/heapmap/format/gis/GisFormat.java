package io.heapmap.format.gis;

import com.google.common.collect.Lists;
import io.heapmap.HeapmapException;
import io.heapmap.commit.Snapshot;
import io.heapmap.format.described.SelfDescribingFormat;
import io.heapmap.spatial.record.FileAccess;
import io.heapmap.spatial.record.RecordFormat;
import io.heapmap.spatial.scan.SpatialOptions;
import io.heapmap.storage.Storage;
import io.heapmap.storage.StoredFile;
import io.heapmap.storage.ZipArchive;
import io.heapmap.table.Column;
import io.heapmap.table.ScanMetrics;
import io.heapmap.table.SpatialColumns;
import io.heapmap.table.TableDefinition;
import io.heapmap.table.TableProperty;
import io.heapmap.table.TableSpec;
import io.heapmap.text.ColumnNames;
import io.heapmap.text.ColumnTypes;
import io.heapmap.text.Notation;
import io.heapmap.text.TextOptions;
import io.heapmap.text.ValueParser;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** A format whose files are known by their extension, and are read alone, in a directory or zipped. */
public abstract class GisFormat extends SelfDescribingFormat {
    private static final int ZIPS_LOOKED_INTO = 3;

    private final String extension;

    protected GisFormat(String name, String extension, List<TableProperty> own) {
        super(
                name,
                Stream.concat(own.stream(), Stream.of(TextOptions.LAYER, ColumnTypes.INFERRED_COLUMNS))
                        .toList());
        this.extension = extension;
    }

    protected abstract Layer open(DataSet files, TableSpec spec) throws IOException;

    /** Of a file that is not zipped. */
    protected abstract FileAccess access(StoredFile file);

    /** The names of the files that are read with one that is not zipped. */
    protected List<String> companionsOf(String name) {
        return List.of();
    }

    /** What a layer picks, given how many files there are to choose from. */
    protected LayerName parse(Optional<String> layer, int files) {
        return new LayerName(layer, Optional.empty());
    }

    protected static String stem(String name) {
        return name.replaceFirst("\\.[^./]*$", "");
    }

    String extension() {
        return extension;
    }

    boolean isMain(String name) {
        return name.toLowerCase(Locale.ROOT).endsWith(extension);
    }

    @Override
    public boolean recognizes(Storage storage, StoredFile location, Map<String, String> properties) throws IOException {
        Optional<String> layer = Optional.ofNullable(properties.get(TextOptions.LAYER.name()));
        if (!location.directory()) {
            return holdsOnlyThis(storage, location, layer);
        }
        List<StoredFile> entries = Snapshot.of(storage, location.path()).presentEntries().stream()
                .filter(entry -> !entry.hidden())
                .toList();
        Set<String> sets = new HashSet<>(ZipArchive.dataSets(Lists.transform(entries, StoredFile::name)));
        int zips = 0;
        for (StoredFile entry : entries) {
            if (sets.contains(entry.name())
                    && (!ZipArchive.isZip(entry) || zips++ < ZIPS_LOOKED_INTO)
                    && !holdsOnlyThis(storage, entry, layer)) {
                return false;
            }
        }
        return !sets.isEmpty();
    }

    private boolean holdsOnlyThis(Storage storage, StoredFile file, Optional<String> layer) throws IOException {
        if (!ZipArchive.isZip(file) || file.length() == 0) {
            return isMain(file.name()) && !file.directory();
        }
        List<String> sets = ZipArchive.read(storage, file).dataSets();
        List<String> chosen = parse(layer, sets.size())
                .file()
                .map(name -> sets.stream()
                        .filter(set -> ZipArchive.isCalled(set, name))
                        .toList())
                .orElse(sets);
        return !chosen.isEmpty() && chosen.stream().allMatch(this::isMain);
    }

    @Override
    public TableDefinition define(Storage storage, TableSpec spec, List<Path> locations, List<Column> declared)
            throws IOException {
        return super.define(storage, ColumnTypes.mark(spec, declared), locations, declared);
    }

    @Override
    protected List<StoredFile> files(Storage storage, TableSpec spec, List<Path> locations) throws IOException {
        List<StoredFile> files = super.files(storage, spec, locations);
        if (files.isEmpty() && spec.text(TextOptions.LAYER).isPresent()) {
            List<StoredFile> all = super.files(storage, spec.with(TextOptions.LAYER, null), locations);
            if (!all.isEmpty()) {
                throw HeapmapException.invalidRequest("%s holds no layer called '%s'; set layer to one of %s"
                        .formatted(
                                spec.location(),
                                spec.text(TextOptions.LAYER).orElseThrow(),
                                ZipArchive.shown(Lists.transform(all, StoredFile::name))));
            }
        }
        Set<String> unzipped =
                files.stream().map(StoredFile::location).filter(this::isMain).collect(Collectors.toSet());
        for (StoredFile file : files) {
            String stem = stem(file.location());
            if (ZipArchive.isZip(file) && (unzipped.contains(stem) || unzipped.contains(stem + extension))) {
                throw HeapmapException.invalidRequest(
                        "%s lies beside what was unzipped from it, so each record would be read twice; move it away, or name one file as the location"
                                .formatted(file.location()));
            }
        }
        return files;
    }

    @Override
    protected RecordFormat records(TableSpec spec, List<Column> columns) {
        return new GisRecords(
                this, spec, ColumnNames.without(columns, SpatialColumns.ALL), SpatialOptions.skipsBadRecords(spec));
    }

    @Override
    protected List<Column> columnsOf(Storage storage, TableSpec spec, StoredFile file) throws IOException {
        return new GisRecords(this, spec, List.of(), false)
                .ask(
                        storage,
                        file,
                        new ScanMetrics(),
                        layer -> TimeColumns.settle(layer, new ValueParser(Notation.from(spec))));
    }
}
