package io.heapmap.mapfile;

import static io.heapmap.mapfile.MapFileFormat.KEY;
import static io.heapmap.mapfile.MapFileFormat.VALUE;

import com.google.common.collect.Range;
import com.google.common.math.LongMath;
import io.heapmap.HeapmapException;
import io.heapmap.mapfile.sequence.SequenceHeader;
import io.heapmap.mapfile.sequence.SequenceReader;
import io.heapmap.mapfile.sequence.WritableType;
import io.heapmap.storage.Storage;
import io.heapmap.table.Column;
import io.heapmap.table.Filter;
import io.heapmap.table.Metric;
import io.heapmap.table.RowCursor;
import io.heapmap.table.RowLayout;
import io.heapmap.table.ScanMetrics;
import io.heapmap.table.Table;
import io.heapmap.table.TableSplit;
import io.heapmap.table.Value;
import java.io.IOException;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/** The records of a location's map files. Planning only lists them; indexes and filters are for the tasks. */
final class MapFileTable implements Table {
    private static final String CLASSES = "classes";
    private static final int KEYS_PER_SPLIT = 1000;
    private static final double RANGE_SELECTIVITY = 0.25;

    private final Storage storage;
    private final Path location;
    private final PartCache cache;

    private List<Part> parts;
    private WantedKeys lastWanted;

    MapFileTable(Storage storage, Path location, PartCache cache) {
        this.storage = storage;
        this.location = location;
        this.cache = cache;
    }

    @Override
    public List<Column> columns() throws IOException {
        return columnsOf(firstHeader());
    }

    @Override
    public void validate() throws IOException {
        firstHeader();
    }

    @Override
    public Set<String> filterColumns() {
        return Set.of(KEY);
    }

    @Override
    public Set<String> keyColumns() {
        return Set.of(KEY);
    }

    @Override
    public Optional<Table> sideTable(String suffix) {
        return suffix.equals("files") ? Optional.of(new FilesTable(storage, location, cache)) : Optional.empty();
    }

    @Override
    public OptionalLong estimateRows(Filter filter) throws IOException {
        Part largest = parts().stream()
                .max(Comparator.comparingLong(part -> part.data().length()))
                .orElseThrow();
        PartCache.Opening opening = cache.opening(storage, largest);
        double rows = opening.recordsPerByte()
                * parts().stream()
                        .mapToLong(part -> Math.max(
                                0, part.data().length() - opening.header().length()))
                        .sum();
        List<Range<Value>> wanted = WantedKeys.rangesOf(filter);
        if (areSingleKeys(wanted)) {
            rows = Math.min(rows, wanted.size());
        } else if (!isEverything(wanted)) {
            rows *= RANGE_SELECTIVITY;
        }
        return OptionalLong.of(Math.round(rows));
    }

    @Override
    public List<TableSplit> plan(Filter filter, long splitSize, ScanMetrics metrics) throws IOException {
        List<Range<Value>> wanted = WantedKeys.rangesOf(filter);
        if (wanted.isEmpty()) {
            metrics.add(Metric.FILES_SKIPPED, parts().size());
            return List.of();
        }
        SequenceHeader header = firstHeader();
        boolean seeksKeys = areSingleKeys(wanted) && header.keyType() != WritableType.OTHER;
        List<TableSplit> splits = new ArrayList<>();
        for (Part part : parts()) {
            Map<String, String> details = part.details();
            details.put(CLASSES, classesOf(header));
            long size = splitSize;
            if (seeksKeys && part.index().isPresent()) {
                // The work goes by the number of keys, and not by the length of the file.
                long tasks = LongMath.divide(wanted.size(), KEYS_PER_SPLIT, RoundingMode.CEILING);
                size = Math.max(size, LongMath.divide(part.data().length(), tasks, RoundingMode.CEILING));
            }
            // A data file of no bytes is damaged, and needs a task to say so.
            splits.addAll(
                    part.data().length() <= size
                            ? List.of(TableSplit.whole(part.data(), details))
                            : TableSplit.cover(part.data(), size, details));
        }
        return splits;
    }

    @Override
    public RowCursor read(TableSplit split, List<Column> columns, Filter filter, ScanMetrics metrics)
            throws IOException {
        return isEverything(WantedKeys.rangesOf(filter))
                ? scan(split, columns, metrics)
                : lookUp(split, columns, filter, metrics);
    }

    private RowCursor scan(TableSplit split, List<Column> columns, ScanMetrics metrics) throws IOException {
        SequenceReader data = SequenceReader.open(storage, split.file(), metrics::addDataBytes);
        try {
            checkClasses(split, data.header(), columns);
        } catch (HeapmapException e) {
            data.close();
            throw e;
        }
        return new ScanCursor(
                data,
                columns,
                split,
                List.of(KeyRange.of(Range.all(), false)),
                ended -> cache.checkNotCut(storage, Part.of(split), ended, metrics),
                metrics);
    }

    private RowCursor lookUp(TableSplit split, List<Column> columns, Filter filter, ScanMetrics metrics)
            throws IOException {
        List<Range<Value>> wanted = WantedKeys.rangesOf(filter);
        Survey survey =
                cache.survey(storage, Part.of(split), wanted.stream().anyMatch(WantedKeys::isSingleKey), metrics);
        SequenceHeader header = survey.header();
        checkClasses(split, header, columns);
        checkKind(split, header, wanted);
        List<KeyRange> ranges = new Lookup(survey, prepared(filter, header.keyType())).candidates(split, metrics);
        if (ranges.isEmpty()) {
            return new RowLayout<Void>().cursor(List.of(), List.of());
        }
        SequenceReader data = SequenceReader.open(storage, split.file(), header, metrics::addDataBytes);
        Optional<KeyIndex> index = survey.seekableIndex();
        return index.isPresent()
                ? new SeekCursor(data, columns, split, index.get(), ranges, metrics)
                : new ScanCursor(data, columns, split, ranges, ended -> {}, metrics);
    }

    /** Splits that are read through one table share this work. */
    private synchronized WantedKeys prepared(Filter filter, WritableType keyType) {
        if (lastWanted == null || !lastWanted.isFor(filter, keyType)) {
            lastWanted = new WantedKeys(filter, keyType);
        }
        return lastWanted;
    }

    private synchronized List<Part> parts() throws IOException {
        if (parts == null) {
            parts = PartListing.list(storage, location);
        }
        return parts;
    }

    private SequenceHeader firstHeader() throws IOException {
        return cache.opening(storage, parts().get(0)).header();
    }

    private static boolean isEverything(List<Range<Value>> wanted) {
        return wanted.size() == 1 && wanted.get(0).equals(Range.all());
    }

    private static boolean areSingleKeys(List<Range<Value>> wanted) {
        return wanted.stream().allMatch(WantedKeys::isSingleKey);
    }

    private static List<Column> columnsOf(SequenceHeader header) {
        Column key = new Column(KEY, header.keyType().columnType(), "The record's key, a " + header.keyClass());
        Column value =
                new Column(VALUE, header.valueType().columnType(), "The record's value, a " + header.valueClass());
        return header.valueType() == WritableType.NULL ? List.of(key) : List.of(key, value);
    }

    private static String classesOf(SequenceHeader header) {
        return "keys of %s and values of %s".formatted(header.keyClass(), header.valueClass());
    }

    private static void checkClasses(TableSplit split, SequenceHeader header, List<Column> columns) {
        String expected = split.details().get(CLASSES);
        if (!classesOf(header).equals(expected)) {
            throw HeapmapException.badData(
                    "%s has %s, but the table's first part has %s; keep map files with different classes in different directories"
                            .formatted(split.file().location(), classesOf(header), expected));
        }
        List<Column> offered = columnsOf(header);
        for (Column column : columns) {
            if (offered.stream().noneMatch(it -> it.name().equals(column.name()) && it.type() == column.type())) {
                throw wrongType(
                        split,
                        header,
                        column.name() + " " + column.type().name().toLowerCase(Locale.ROOT));
            }
        }
    }

    private static void checkKind(TableSplit split, SequenceHeader header, List<Range<Value>> wanted) {
        // A filter's values are all of one kind.
        Optional<Value> bound =
                wanted.stream().findFirst().map(it -> it.hasLowerBound() ? it.lowerEndpoint() : it.upperEndpoint());
        if (bound.isPresent() && !header.keyType().accepts(bound.get())) {
            throw wrongType(split, header, KEY);
        }
    }

    private static HeapmapException wrongType(TableSplit split, SequenceHeader header, String column) {
        return HeapmapException.badData(
                "%s has %s, which do not give the table's column %s; drop the table and create it again"
                        .formatted(split.file().location(), classesOf(header), column));
    }
}
