package io.heapmap.master;

import io.heapmap.geometry.Rectangle;
import io.heapmap.storage.StoredFile;
import java.util.Optional;

/**
 * A data file, and what the directory's index knows of it.
 *
 * @param stored absent if the file is missing
 * @param listing the index's word on the file, whether or not it still holds
 * @param summary present only if the statistics describe exactly the rows that a scan of the file gives
 * @param cell whether a replicating master lists the file, so that it shares records with others
 */
public record IndexedFile(
        String name,
        Optional<StoredFile> stored,
        Status status,
        Optional<Listing> listing,
        Optional<Summary> summary,
        boolean cell) {
    /** Whether the index describes the file. */
    public enum Status {
        FRESH,
        STALE,
        UNLISTED,
        MISSING
    }

    /** A rectangle around a file's records, absent if it has none, and their count. */
    public record Listing(Optional<Rectangle> bounds, long recordCount) {
        Listing plus(Listing other) {
            Optional<Rectangle> both = bounds.map(box -> box.union(other.bounds.orElse(box)));
            return new Listing(both.or(other::bounds), recordCount + other.recordCount);
        }
    }

    /** The listing, if it still holds. */
    public Optional<Listing> freshListing() {
        return listing.filter(known -> status == Status.FRESH);
    }
}
