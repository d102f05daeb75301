package io.heapmap.partition;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.collect.Range;
import io.heapmap.HeapmapException;
import io.heapmap.commit.PartitionNames;
import io.heapmap.commit.Snapshot;
import io.heapmap.storage.Storage;
import io.heapmap.storage.StoredFile;
import io.heapmap.table.Column;
import io.heapmap.table.Filter;
import io.heapmap.table.RowCursor;
import io.heapmap.table.TableSpec;
import io.heapmap.table.Value;
import io.heapmap.text.ColumnNames;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;

/**
 * The directories below a location, one level for each column. A partition is named by its path from the location, such
 * as {@code day=2026-01-01/region=west}. Each directory is listed once, and only if a filter needs it.
 */
final class PartitionTree {
    private static final Pattern NAME_AND_VALUE = Pattern.compile("([^=,]+)=(.*)", Pattern.DOTALL);

    private final Storage storage;
    private final Path root;
    private final List<Column> columns;
    /** The columns' names as the directories spell them. */
    private final List<String> levels;

    private final boolean ignoresMissing;

    PartitionTree(Storage storage, TableSpec table, List<Column> columns) {
        this(
                storage.forQuery(),
                table.path(),
                columns,
                Lists.transform(columns, Column::name),
                table.ignoresMissingFiles());
    }

    private PartitionTree(
            Storage storage, Path root, List<Column> columns, List<String> levels, boolean ignoresMissing) {
        this.levels = levels;
        this.storage = storage;
        this.root = root;
        this.columns = columns;
        this.ignoresMissing = ignoresMissing;
    }

    /** With the partitions all of whose parts are missing. */
    PartitionTree withLost() {
        return new PartitionTree(storage, root, columns, levels, false);
    }

    /** With a suffix on each column that would hide one of these. */
    PartitionTree beside(List<Column> others) {
        List<String> names = ColumnNames.distinct(levels, others);
        List<Column> renamed = IntStream.range(0, names.size())
                .mapToObj(level -> columns.get(level).withName(names.get(level)))
                .toList();
        return new PartitionTree(storage, root, renamed, levels, ignoresMissing);
    }

    /** The columns that the first directories spell, as far down as there is nothing but such directories. */
    static List<String> columnNames(Storage storage, StoredFile location) throws IOException {
        List<String> deepest =
                location.directory() ? Snapshot.of(storage, location.path()).partitionedBy() : List.of();
        if (!deepest.isEmpty()) {
            return deepest.subList(Snapshot.of(storage, location.path()).depth(), deepest.size());
        }
        List<StoredFile> entries = location.directory() ? visible(storage.list(location.path())) : List.of();
        if (entries.stream().allMatch(entry -> columnOf(entry).isPresent())) {
            for (StoredFile entry : entries) {
                List<String> names = new ArrayList<>(List.of(columnOf(entry).orElseThrow()));
                names.addAll(columnNames(storage, entry));
                // A directory that a job left empty says nothing of the levels below it.
                if (names.size() > 1 || !visible(storage.list(entry.path())).isEmpty()) {
                    return names;
                }
                deepest = names;
            }
        }
        return deepest;
    }

    List<Column> columns() {
        return columns;
    }

    Path directory(String partition) {
        return PartitionNames.directory(root, partition);
    }

    /** That of the first partition that holds anything, or else the location. */
    Path firstDirectory() {
        try {
            return partitions(Filter.ALL, 1).stream()
                    .findFirst()
                    .map(this::directory)
                    .orElse(root);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The first partitions that the filter admits and that hold anything, in order of name. */
    List<String> partitions(Filter filter, int limit) throws IOException {
        List<String> found = new ArrayList<>();
        collect("", 0, filter, limit, found);
        return found;
    }

    /** The value of a column, given by its level; nothing for NULL. */
    Optional<Value> value(String partition, int level) {
        String name = Splitter.on('/').splitToList(partition).get(level);
        return PartitionValues.parse(name.substring(name.indexOf('=') + 1), columns.get(level), root + "/" + partition);
    }

    private void collect(String parent, int level, Filter filter, int limit, List<String> found) throws IOException {
        RowCursor.checkNotCancelled();
        Snapshot directory = Snapshot.of(storage, directory(parent));
        if (level == 0 && !directory.exists()) {
            throw Storage.noSuchLocation(root);
        }
        List<StoredFile> entries = visible(directory.presentEntries());
        if (level == columns.size()) {
            if (!entries.isEmpty() || (directory.hasParts() && !ignoresMissing)) {
                found.add(parent);
            }
            return;
        }
        String column = levels.get(level);
        for (StoredFile entry : entries) {
            if (!columnOf(entry).equals(Optional.of(column))) {
                throw HeapmapException.badData(
                        "%s is not a directory %s=..., as all must be at this level of the table; move it into one, or start its name with _"
                                .formatted(entry.location(), column));
            }
        }
        for (String name : directory.levelsBelow()) {
            if (found.size() == limit) {
                return;
            }
            String partition = PartitionNames.join(parent, name);
            Optional<Value> value = value(partition, level);
            if (filter.mayAdmit(columns.get(level).name(), value.map(Range::singleton), value.isEmpty())) {
                collect(partition, level + 1, filter, limit, found);
            }
        }
    }

    private static List<StoredFile> visible(List<StoredFile> entries) {
        return entries.stream().filter(entry -> !entry.hidden()).toList();
    }

    private static Optional<String> columnOf(StoredFile entry) {
        Matcher name = NAME_AND_VALUE.matcher(entry.name());
        return entry.directory() && name.matches()
                ? Optional.of(name.group(1).toLowerCase(Locale.ROOT))
                : Optional.empty();
    }
}
