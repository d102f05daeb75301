package io.heapmap.mapfile;

import io.heapmap.storage.Locations;
import io.heapmap.storage.StoredFile;
import io.heapmap.table.TableSplit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** One map file: the versions of its files that a listing found. */
public record Part(StoredFile data, Optional<StoredFile> index, Optional<StoredFile> bloom) {
    public static final String DATA = "data";
    public static final String INDEX = "index";
    public static final String BLOOM = "bloom";

    /** The part that a directory's entries make, if they include a data file. */
    static Optional<Part> among(List<StoredFile> entries) {
        return named(entries, DATA).map(data -> new Part(data, named(entries, INDEX), named(entries, BLOOM)));
    }

    /** The part of a split that was made with {@link #details}. */
    static Part of(TableSplit split) {
        return new Part(split.file(), sibling(split, INDEX), sibling(split, BLOOM));
    }

    public Path directory() {
        return data.path().getParent();
    }

    Map<String, String> details() {
        Map<String, String> details = new HashMap<>();
        index.ifPresent(file -> details.put(INDEX, version(file)));
        bloom.ifPresent(file -> details.put(BLOOM, version(file)));
        return details;
    }

    Part withoutBloom() {
        return new Part(data, index, Optional.empty());
    }

    /** Differs whenever one of the files was replaced. */
    public String identity() {
        return String.join(
                " ",
                version(data),
                index.map(Part::version).orElse("-"),
                bloom.map(Part::version).orElse("-"),
                data.location());
    }

    private static String version(StoredFile file) {
        return file.length() + "@" + file.modified();
    }

    private static Optional<StoredFile> named(List<StoredFile> entries, String name) {
        return entries.stream()
                .filter(entry -> !entry.directory() && entry.name().equals(name))
                .findFirst();
    }

    private static Optional<StoredFile> sibling(TableSplit split, String name) {
        return Optional.ofNullable(split.details().get(name)).map(version -> {
            int separator = version.indexOf('@');
            return new StoredFile(
                    Locations.child(split.file().path().getParent(), name).toString(),
                    Long.parseLong(version.substring(0, separator)),
                    Long.parseLong(version.substring(separator + 1)),
                    false,
                    List.of());
        });
    }
}
