package io.heapmap.mapfile.write;

import static io.heapmap.HeapmapException.invalidRequest;
import static io.heapmap.mapfile.MapFileFormat.KEY;
import static io.heapmap.mapfile.MapFileFormat.VALUE;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import io.heapmap.HeapmapException;
import io.heapmap.mapfile.Part;
import io.heapmap.mapfile.PartListing;
import io.heapmap.mapfile.PartNames;
import io.heapmap.mapfile.WriteOptions;
import io.heapmap.mapfile.WriteOptions.Kind;
import io.heapmap.mapfile.sequence.SequenceHeader;
import io.heapmap.mapfile.sequence.SequenceReader;
import io.heapmap.mapfile.sequence.WritableType;
import io.heapmap.storage.Locations;
import io.heapmap.storage.Storage;
import io.heapmap.table.Column;
import io.heapmap.table.ColumnType;
import io.heapmap.table.TableSpec;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/**
 * One CREATE TABLE AS or INSERT. It is begun and committed in one place, and travels to the workers as JSON. The engine
 * must give equal keys of a set to one writer, and all rows of an array.
 *
 * @param columns the names of the columns, in the order in which the engine has them
 * @param existingParts a digest of the parts that an INSERT found; null for a new table
 */
public record MapFileWrite(
        TableSpec spec,
        String id,
        Kind kind,
        WritableType keyType,
        WritableType valueType,
        List<String> columns,
        String existingParts) {
    static final String FRAGMENT_SEPARATOR = ",";

    /** Begins a new table at a location that is empty or does not exist. */
    public static MapFileWrite beginCreate(Storage storage, TableSpec spec, List<Column> columns) throws IOException {
        Kind kind = WriteOptions.of(spec).kind().orElse(Kind.BLOOM);
        checkNames(kind, columns);
        WritableType keyType = writableFor(column(columns, KEY));
        if (kind == Kind.ARRAY && keyType != WritableType.LONG) {
            throw invalidRequest("Column key of an array is its position, so it must be a bigint");
        }
        WritableType valueType = kind == Kind.SET ? WritableType.NULL : writableFor(column(columns, VALUE));
        TableDirectory directory = new TableDirectory(storage, spec.path());
        directory.checkEmpty();
        return begin(directory, new MapFileWrite(spec, newId(), kind, keyType, valueType, names(columns), null));
    }

    /** Begins to add parts that have the classes, and unless the table says otherwise the kind, of those there. */
    public static MapFileWrite beginInsert(Storage storage, TableSpec spec, List<Column> columns) throws IOException {
        List<Part> parts = PartListing.list(storage, spec.path());
        if (parts.get(0).directory().depth() == spec.path().depth()) {
            throw invalidRequest(
                    "%s is a single map file, which cannot grow; move it into a directory of its own and point a table at that"
                            .formatted(spec.location()));
        }
        SequenceHeader header;
        try (SequenceReader data = SequenceReader.open(storage, parts.get(0).data(), bytes -> {})) {
            header = data.header();
        }
        Kind kind = kindToInsert(spec, header, parts);
        checkNames(kind, columns);
        checkInsertable(column(columns, KEY), header.keyType(), header.keyClass());
        if (kind != Kind.SET) {
            checkInsertable(column(columns, VALUE), header.valueType(), header.valueClass());
        }
        return begin(
                new TableDirectory(storage, spec.path()),
                new MapFileWrite(
                        spec, newId(), kind, header.keyType(), header.valueType(), names(columns), digest(parts)));
    }

    /** A writer that sorts in {@code sortBufferBytes} of memory, and in files below a local directory. */
    public PartWriter openWriter(Storage storage, long sortBufferBytes, java.nio.file.Path spillDirectory) {
        return new PartWriter(storage, this, sortBufferBytes, spillDirectory, PartWriter.MAX_KEYS_PER_FILTER);
    }

    /** Shows readers the parts of all the fragments at once. If it fails, they see none. */
    public void commit(Storage storage, Collection<String> fragments) throws IOException {
        TableDirectory directory = new TableDirectory(storage, spec.path());
        List<String> parts = fragments.stream()
                .flatMap(Splitter.on(FRAGMENT_SEPARATOR).omitEmptyStrings()::splitToStream)
                .toList();
        try {
            if (kind == Kind.ARRAY && parts.size() > 1) {
                throw new IllegalStateException("An array needs a single writer, but had " + parts.size());
            }
            if (createsTable()) {
                directory.checkEmpty();
                directory.publishFirst(id, parts.isEmpty() ? List.of(writeEmptyPart(storage)) : parts);
            } else {
                checkSetUnchanged(storage);
                directory.publish(id, parts);
            }
        } catch (IOException | RuntimeException e) {
            try {
                abort(storage);
            } catch (IOException | RuntimeException second) {
                e.addSuppressed(second);
            }
            throw e;
        }
    }

    /** Removes what was written. It does nothing after a commit that succeeded. */
    public void abort(Storage storage) throws IOException {
        new TableDirectory(storage, spec.path()).discard(id);
    }

    boolean createsTable() {
        return existingParts == null;
    }

    Path stagingDirectory() {
        return Locations.child(spec.path(), PartNames.staging(id));
    }

    /** Even a table of no rows needs a file to record its classes. */
    private String writeEmptyPart(Storage storage) throws IOException {
        String name = "empty";
        try (PartOutput output = new PartOutput(storage, this, Locations.child(stagingDirectory(), name), 0)) {
            output.finish();
        }
        return name;
    }

    private void checkSetUnchanged(Storage storage) throws IOException {
        if (kind == Kind.SET && !digest(PartListing.list(storage, spec.path())).equals(existingParts)) {
            throw HeapmapException.concurrentChange(
                    "The set at %s was changed during this INSERT, so a key might now be there twice; run the statement again"
                            .formatted(spec.location()));
        }
    }

    private static MapFileWrite begin(TableDirectory directory, MapFileWrite write) throws IOException {
        directory.stage(write.id());
        return write;
    }

    private static Kind kindToInsert(TableSpec spec, SequenceHeader header, List<Part> parts) {
        if (header.valueType() == WritableType.NULL) {
            return Kind.SET;
        }
        Kind found = parts.stream().anyMatch(part -> part.bloom().isPresent()) ? Kind.BLOOM : Kind.MAP;
        Kind kind = WriteOptions.of(spec).kind().orElse(found);
        if (kind == Kind.ARRAY) {
            throw invalidRequest(
                    "An array is one part with the keys 0 to n-1, so INSERT cannot add to it; create a new table from its rows and the new ones");
        }
        if (kind == Kind.SET) {
            throw invalidRequest("The table's kind is 'set', but %s has values".formatted(spec.location()));
        }
        return kind;
    }

    private static void checkNames(Kind kind, List<Column> columns) {
        List<String> expected = kind == Kind.SET ? List.of(KEY) : List.of(KEY, VALUE);
        if (!names(columns).stream().sorted().toList().equals(expected)) {
            throw invalidRequest("A map file of kind '%s' is written from the columns %s, not %s"
                    .formatted(kind, expected, names(columns)));
        }
    }

    private static void checkInsertable(Column column, WritableType type, String className) {
        boolean writable = type != WritableType.OTHER && type != WritableType.UTF8 && type != WritableType.NULL;
        if (!writable || type.columnType() != column.type()) {
            throw invalidRequest(
                    "Column %s is stored as %s, which cannot be written from %s; create a new table instead"
                            .formatted(column.name(), className, sqlName(column.type())));
        }
    }

    /** The first of the Writables that read as the column's type. */
    private static WritableType writableFor(Column column) {
        return Arrays.stream(WritableType.values())
                .filter(type -> type.columnType() == column.type())
                .findFirst()
                .orElseThrow(() -> noWritable(column.name(), sqlName(column.type())));
    }

    /** The error for a column whose type, as the engine names it, cannot be stored. */
    public static HeapmapException noWritable(String column, String type) {
        return invalidRequest("Column %s has type %s, for which there is no Writable; cast it to one of %s"
                .formatted(
                        column,
                        type,
                        Arrays.stream(WritableType.values())
                                .map(writable -> sqlName(writable.columnType()))
                                .distinct()
                                .toList()));
    }

    private static Column column(List<Column> columns, String name) {
        return columns.get(names(columns).indexOf(name));
    }

    private static List<String> names(List<Column> columns) {
        return columns.stream().map(Column::name).toList();
    }

    private static String sqlName(ColumnType type) {
        return type.name().toLowerCase(Locale.ROOT);
    }

    private static String digest(List<Part> parts) {
        String listing = parts.stream().map(Part::identity).collect(Collectors.joining("\n"));
        return Hashing.sha256().hashString(listing, StandardCharsets.UTF_8).toString();
    }

    private static String newId() {
        return HexFormat.of().toHexDigits(new SecureRandom().nextLong());
    }
}
