package io.heapmap.mapfile;

import io.heapmap.HeapmapException;
import io.heapmap.storage.Locations;
import io.heapmap.storage.Storage;
import io.heapmap.storage.StoredFile;
import io.heapmap.table.RowCursor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/** Finds the map files of a location, which is one of them or a directory of them. */
public final class PartListing {
    private PartListing() {}

    /** The committed parts in order of name; there is at least one. */
    public static List<Part> list(Storage storage, Path location) throws IOException {
        StoredFile root = storage.require(location);
        if (!root.directory()) {
            throw HeapmapException.invalidRequest(
                    "%s is a file, but a map file is a directory that holds data and index; give that directory"
                            .formatted(location));
        }
        List<StoredFile> entries = visibleEntries(storage, root.path());
        Optional<Part> single = Part.among(entries);
        if (single.isPresent()) {
            return List.of(single.get());
        }
        List<Part> parts = new ArrayList<>();
        for (StoredFile entry : entries) {
            RowCursor.checkNotCancelled();
            // Other plain files, such as a README, are plainly not the table's rows.
            if (entry.directory() || entry.name().startsWith("part-")) {
                parts.add(Part.among(storage.list(entry.path())).orElseThrow(() -> notAMapFile(entry)));
            }
        }
        if (parts.isEmpty()) {
            throw HeapmapException.invalidRequest(
                    "%s holds no map file: neither it nor a directory in it has a file named data".formatted(location));
        }
        return parts;
    }

    /** A directory's entries, without hidden ones and the parts of writes that have not committed. */
    private static List<StoredFile> visibleEntries(Storage storage, Path directory) throws IOException {
        List<StoredFile> entries = storage.list(directory);
        // A listing is not a snapshot, so one that shows part of a write is believed only if the next agrees.
        Set<String> confirmed = Set.of();
        while (!confirmed.containsAll(PartNames.incompleteWrites(entries))) {
            confirmed = PartNames.incompleteWrites(entries);
            entries = storage.list(directory);
        }
        Set<String> unfinished = PartNames.unfinishedWrites(entries);
        return entries.stream()
                .filter(entry -> !entry.hidden() && !PartNames.isPartOf(unfinished, entry))
                .toList();
    }

    static boolean holdsMapFiles(Storage storage, StoredFile location) throws IOException {
        if (!location.directory()) {
            return false;
        }
        List<StoredFile> entries = visibleEntries(storage, location.path());
        if (Part.among(entries).isPresent()) {
            return true;
        }
        for (StoredFile entry : entries) {
            if (entry.directory()
                    && storage.find(Locations.child(entry.path(), Part.DATA))
                            .filter(data -> !data.directory())
                            .isPresent()) {
                return true;
            }
        }
        return false;
    }

    private static HeapmapException notAMapFile(StoredFile entry) {
        return HeapmapException.badData(
                "%s is not a map file, which is a directory with a file named data; point the table at the directory that holds the map files, or hide this one by starting its name with _"
                        .formatted(entry.location()));
    }
}
