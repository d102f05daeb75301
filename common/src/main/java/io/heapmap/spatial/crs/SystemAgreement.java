package io.heapmap.spatial.crs;

import com.google.common.base.Suppliers;
import io.heapmap.geometry.Crs;
import io.heapmap.spatial.scan.SpatialDirectory;
import io.heapmap.storage.StoredFile;
import io.heapmap.text.ColumnTypes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Holds what a query reads of a table with no {@code crs} to one reference system, over all of its partitions. */
public final class SystemAgreement {
    private final Supplier<Crs> usualSrid;
    private final Map<Crs, StoredFile> ofFiles = new LinkedHashMap<>();

    /** @param first the table's first partition, which is asked for only once a record names a system */
    public SystemAgreement(Supplier<SpatialDirectory> first) {
        usualSrid = Suppliers.memoize(() -> usualSrid(first.get()));
    }

    /** Whether records may name this system though the table has no {@code crs}, as one of an earlier release never has. */
    boolean admitsSrid(Crs declared) {
        return declared.sameAs(usualSrid.get());
    }

    /** Fails unless one partition's files agree with each other, and with those of the partitions before it. */
    synchronized void checkFiles(Map<Crs, StoredFile> systems) {
        systems.forEach((crs, file) -> {
            if (ofFiles.keySet().stream().noneMatch(crs::sameAs)) {
                ofFiles.put(crs, file);
            }
        });
        DeclaredSystems.checkAgree(ofFiles);
    }

    private static Crs usualSrid(SpatialDirectory plain) {
        try {
            return ColumnTypes.from(plain.spec()).inferred()
                    ? Crs.UNKNOWN
                    : new CrsDiscovery(
                                    plain.storage(),
                                    plain.format().skipping(),
                                    List.copyOf(plain.listing().data().values()))
                            .firstOfRecords()
                            .orElse(Crs.UNKNOWN);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
