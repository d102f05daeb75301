package io.heapmap.index;

import com.google.common.collect.Sets;
import io.heapmap.storage.StoredFile;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One listing of a directory, set beside our statistics and any other index. Here a file is found fresh or stale. */
public final class DirectoryIndex {
    private final OwnStatistics own;
    private final ForeignIndex foreign;
    private final List<IndexedFile> files;

    public DirectoryIndex(OwnStatistics own, ForeignIndex foreign) {
        this.own = own;
        this.foreign = foreign;
        Map<String, StoredFile> data = listing().data();
        Stream<String> missing = Sets.union(own.names(), foreign.names()).stream()
                .filter(name -> !data.containsKey(name) && listing().expects(name));
        files = Stream.concat(
                        data.entrySet().stream().map(file -> describe(file.getKey(), Optional.of(file.getValue()))),
                        missing.map(this::file))
                .sorted(Comparator.comparing(IndexedFile::name))
                .toList();
    }

    /** By name, missing ones too. */
    public List<IndexedFile> files() {
        return files;
    }

    public IndexedFile file(String name) {
        return describe(name, Optional.ofNullable(listing().data().get(name)));
    }

    public DirectoryListing listing() {
        return own.listing();
    }

    public OwnStatistics own() {
        return own;
    }

    public ForeignIndex foreign() {
        return foreign;
    }

    private IndexedFile describe(String name, Optional<StoredFile> stored) {
        Optional<ForeignIndex.Claim> claim = foreign.claim(name);
        Positions copies = claim.map(ForeignIndex.Claim::copies).orElse(Positions.NONE);
        Optional<Statistics.Entry> recorded = own.entry(name);
        Optional<IndexedFile.Listed> listed = recorded.map(entry ->
                new IndexedFile.Listed(entry.summary().extent(), entry.summary().records()));
        // Which records are read from a file can depend on the other files.
        if (stored.isPresent()
                && recorded.isPresent()
                && own.describes(recorded.get(), stored.get())
                && recorded.get().copies().equals(copies)) {
            return new IndexedFile(
                    name,
                    stored,
                    listed,
                    Optional.of(IndexedFile.Cover.of(recorded.get().summary())),
                    recorded,
                    copies);
        }
        return new IndexedFile(
                name,
                stored,
                claim.map(ForeignIndex.Claim::listed).or(() -> listed),
                stored.flatMap(file -> claim.flatMap(ForeignIndex.Claim::cover)),
                Optional.empty(),
                copies);
    }
}
