package io.heapmap.master;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import io.heapmap.storage.Json;
import io.heapmap.storage.Storage;
import io.heapmap.storage.StoredFile;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * The content of {@code _heapmap.json}.
 *
 * @param replicatingMaster the master whose cells decided which file reports a record; null if none did
 */
record Statistics(int version, LineSyntax syntax, FileVersion replicatingMaster, List<Entry> files) {
    static final String NAME = "_heapmap.json";
    static final int VERSION = 1;

    record Entry(FileVersion file, Summary summary) {
        Entry {
            Objects.requireNonNull(file, "file is missing");
            Objects.requireNonNull(summary, "summary is missing");
        }
    }

    Statistics {
        Objects.requireNonNull(syntax, "syntax is missing");
        files = List.copyOf(files);
    }

    /** Nothing if the file is damaged or of another version: statistics only ever save time. */
    static Optional<Statistics> read(Storage storage, StoredFile file) throws IOException {
        try (InputStream in = storage.open(file)) {
            Statistics statistics = Json.MAPPER
                    .readerFor(Statistics.class)
                    .with(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                    .readValue(in);
            return Optional.ofNullable(statistics).filter(found -> found.version() == VERSION);
        } catch (JacksonException | CharConversionException unusable) {
            return Optional.empty();
        }
    }
}
