package io.heapmap.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.net.PercentEscaper;
import io.heapmap.HeapmapException;
import io.heapmap.storage.Json;
import io.heapmap.storage.Locations;
import io.heapmap.storage.Parallel;
import io.heapmap.storage.StagedFile;
import io.heapmap.storage.Storage;
import io.heapmap.storage.StoredFile;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** Definitions as files, {@code <root>/<schema>/<name>.json}, on any store. */
public final class DirectoryCatalog implements Catalog {

    private static final String EXTENSION = ".json";
    /** Keeps an empty schema in being where a directory is only a prefix. A directory without it is a schema too. */
    private static final String SCHEMA_MARKER = ".schema";

    /** A change takes three small requests, so an older turn is that of a server that was killed. */
    private static final Duration LONGEST_TURN = Duration.ofMinutes(1);

    private static final int MAX_FILE_NAME_LENGTH = 240;
    // Dots and slashes are escaped too, so no name can lead out of the directory.
    private static final PercentEscaper ESCAPER = new PercentEscaper("_-", false);

    private final Storage storage;
    private final Path root;

    public DirectoryCatalog(Storage storage, Path root) {
        this.storage = storage;
        this.root = root;
    }

    @Override
    public String location() {
        return root.toString();
    }

    @Override
    public List<String> schemas() throws IOException {
        Stream<String> stored = entries(root).stream()
                .filter(file -> file.directory() && !file.name().startsWith("."))
                .map(file -> unescape(file.name()));
        return Stream.concat(Stream.of(DEFAULT_SCHEMA), stored).distinct().toList();
    }

    @Override
    public void createSchema(String schema) throws IOException {
        checkLength(schema);
        storage.createIfAbsent(Locations.child(directory(schema), SCHEMA_MARKER), out -> {});
    }

    @Override
    public void dropSchema(String schema) throws IOException {
        // Only our own files: the directory may have been given to us with others in it.
        for (StoredFile file : entries(directory(schema))) {
            if (file.name().equals(SCHEMA_MARKER) || StagedFile.isTemporary(file)) {
                storage.delete(file.path());
            }
        }
        if (!storage.deleteIfEmpty(directory(schema))) {
            throw HeapmapException.invalidRequest(
                    "Schema %s cannot be dropped, since %s still holds files; move them away first"
                            .formatted(schema, directory(schema)));
        }
    }

    @Override
    public List<RelationName> names(String schema) throws IOException {
        return entries(directory(schema)).stream()
                .filter(file -> !file.directory())
                .map(StoredFile::name)
                .filter(name -> name.endsWith(EXTENSION) && !name.startsWith("."))
                .map(name -> new RelationName(schema, unescape(name.substring(0, name.length() - EXTENSION.length()))))
                .toList();
    }

    @Override
    public Optional<Relation> find(RelationName name) throws IOException {
        Optional<InputStream> opened = storage.openCurrent(file(name));
        if (opened.isEmpty()) {
            return Optional.empty();
        }
        try (InputStream in = opened.get()) {
            return Optional.of(parse(name, Json.MAPPER.readTree(in)));
        } catch (FileNotFoundException absent) {
            // An object store may not look until the first read.
            return Optional.empty();
        } catch (JacksonException e) {
            throw damaged(name, e.getOriginalMessage(), e);
        }
    }

    @Override
    public List<TablePlace> places() throws IOException {
        List<Parallel.Task<Optional<TablePlace>>> reads = new ArrayList<>();
        for (String schema : schemas()) {
            names(schema).forEach(name -> reads.add(() -> place(name)));
        }
        return Parallel.run(storage.parallelMoves(root), reads).stream()
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<TablePlace> place(RelationName name) throws IOException {
        try {
            return find(name)
                    .map(Relation::table)
                    .map(table -> TablePlace.of(
                            name, table.spec().location(), table.spec().properties()));
        } catch (HeapmapException damaged) {
            return Optional.of(new TablePlace(name, null, List.of()));
        }
    }

    private Relation parse(RelationName name, JsonNode json) throws IOException {
        int version = json.path("version").asInt();
        if (version > DefinitionV2.VERSION) {
            throw HeapmapException.badData(
                    "The definition of %s in %s has version %d, and this release reads up to version %d; upgrade heapmap"
                            .formatted(name, file(name), version, DefinitionV2.VERSION));
        }
        if (version < DefinitionV1.VERSION) {
            throw damaged(name, "it has no version", null);
        }
        try {
            return version == DefinitionV1.VERSION
                    ? Json.MAPPER.treeToValue(json, DefinitionV1.class).toRelation()
                    : Json.MAPPER.treeToValue(json, DefinitionV2.class).toRelation();
        } catch (IllegalArgumentException e) {
            throw damaged(name, e.getMessage(), e);
        }
    }

    private HeapmapException damaged(RelationName name, String reason, Throwable cause) {
        return HeapmapException.badData(
                "The definition of %s in %s is damaged (%s); restore the file, or delete it and create the table again"
                        .formatted(name, file(name), reason),
                cause);
    }

    @Override
    public boolean isAvailable(RelationName name) throws IOException {
        checkLength(name.name());
        return storage.find(file(name)).isEmpty();
    }

    @Override
    public boolean create(RelationName name, Relation relation, Runnable beforeVisible) throws IOException {
        return isAvailable(name)
                && storage.createIfAbsent(file(name), out -> {
                    write(relation, out);
                    beforeVisible.run();
                });
    }

    @Override
    public void replace(RelationName name, Relation relation) throws IOException {
        storage.replace(file(name), out -> write(relation, out));
    }

    @Override
    public boolean replaceUnchanged(RelationName name, Relation old, Relation changed) throws IOException {
        Path turn = StagedFile.temporaryIn(directory(name.schema()), ESCAPER.escape(name.name()));
        if (storage.find(turn)
                .filter(left -> left.modified() < System.currentTimeMillis() - LONGEST_TURN.toMillis())
                .isPresent()) {
            storage.delete(turn);
        }
        byte[] holder = UUID.randomUUID().toString().getBytes(UTF_8);
        if (!storage.createIfAbsent(turn, out -> out.write(holder))) {
            return false;
        }
        try {
            return Catalog.super.replaceUnchanged(name, old, changed);
        } finally {
            storage.delete(turn);
        }
    }

    private static void write(Relation relation, OutputStream out) throws IOException {
        Json.MAPPER.writerWithDefaultPrettyPrinter().writeValue(out, DefinitionV2.of(relation));
    }

    /** A copy and then a removal, so a failure in between leaves both names, and never neither. */
    @Override
    public boolean rename(RelationName from, RelationName to) throws IOException {
        Relation relation = find(from)
                .orElseThrow(
                        () -> HeapmapException.concurrentChange("%s was dropped or renamed meanwhile".formatted(from)));
        if (!create(to, relation, () -> {})) {
            return false;
        }
        drop(from);
        return true;
    }

    @Override
    public void drop(RelationName name) throws IOException {
        storage.delete(file(name));
    }

    private static void checkLength(String name) {
        if (ESCAPER.escape(name).length() > MAX_FILE_NAME_LENGTH) {
            throw HeapmapException.invalidRequest(
                    "A name may have %d characters, where each byte of any but a-z, 0-9, _ and - counts as three; choose a shorter one"
                            .formatted(MAX_FILE_NAME_LENGTH));
        }
    }

    private List<StoredFile> entries(Path directory) throws IOException {
        try {
            return storage.list(directory);
        } catch (FileNotFoundException notYetCreated) {
            return List.of();
        }
    }

    private Path directory(String schema) {
        return Locations.child(root, ESCAPER.escape(schema));
    }

    private Path file(RelationName name) {
        return Locations.child(directory(name.schema()), ESCAPER.escape(name.name()) + EXTENSION);
    }

    private static String unescape(String fileName) {
        return URLDecoder.decode(fileName, UTF_8);
    }
}
