package io.heapmap.spatial.crs;

import com.google.common.collect.Sets;
import io.heapmap.commit.Snapshot;
import io.heapmap.index.ForeignIndex;
import io.heapmap.index.IndexedFile;
import io.heapmap.index.OwnStatistics;
import io.heapmap.index.Statistics;
import io.heapmap.storage.StoredFile;
import io.heapmap.table.Table;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Another program's index, for a table with these properties. Its rectangles are in the files' own system. */
record ReferencedIndex(ForeignIndex.Kind kind, CrsOptions options, DeclaredSystems declared, SystemAgreement agreement)
        implements ForeignIndex.Kind {
    @Override
    public ForeignIndex read(OwnStatistics own) throws IOException {
        if (options.crs().isEmpty() && options.target().isEmpty()) {
            // No reader of one file could tell, with no crs to compare it to.
            agreement.checkFiles(declared.among(own.listing().data().values()));
        }
        ForeignIndex index = kind.read(own);
        return options.target().isEmpty() ? index : new WithoutBounds(index);
    }

    @Override
    public void checkWritable(Snapshot snapshot) {
        kind.checkWritable(snapshot);
    }

    @Override
    public Optional<Table> sideTable(String suffix) {
        return kind.sideTable(suffix);
    }

    /** It still tells which files there are, and which records are copies. */
    private record WithoutBounds(ForeignIndex index) implements ForeignIndex {
        @Override
        public Optional<Claim> claim(String name) {
            return index.claim(name)
                    .map(claim -> new Claim(
                            new IndexedFile.Listed(
                                    Optional.empty(), claim.listed().recordCount()),
                            Optional.empty(),
                            claim.copies()));
        }

        /** Converted bounds would mislead the program that reads it. */
        @Override
        public Renewal renew(List<Statistics.Entry> entries) {
            Renewal renewal = index.renew(entries);
            Set<String> present =
                    entries.stream().map(entry -> entry.file().name()).collect(Collectors.toSet());
            return renewal.files().isEmpty()
                    ? renewal
                    : new Renewal(Optional.empty(), Set.copyOf(Sets.difference(names(), present)), Map.of());
        }

        @Override
        public Set<String> names() {
            return index.names();
        }

        @Override
        public Optional<String> unreadable() {
            return index.unreadable();
        }

        @Override
        public Optional<StoredFile> decidingFile() {
            return index.decidingFile();
        }

        @Override
        public void checkComplete() {
            index.checkComplete();
        }
    }
}
