package io.heapmap.table;

import io.heapmap.storage.Storage;
import io.heapmap.storage.StoredFile;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A kind of table: the value of the {@code format} property. Thread-safe, and may own a cache. */
public interface TableFormat {
    String name();

    List<TableProperty> properties();

    /** Whether a location for which the user named no format holds this one. */
    boolean recognizes(Storage storage, StoredFile location, Map<String, String> properties) throws IOException;

    /** Checks the properties and reads nothing, since every task opens its table again. */
    Table open(Storage storage, TableSpec spec);
}
