package io.heapmap.spatial;

import io.heapmap.HeapmapException;
import io.heapmap.geometry.Crs;
import io.heapmap.index.DirectoryListing;
import io.heapmap.spatial.crs.CrsDiscovery;
import io.heapmap.spatial.crs.CrsOptions;
import io.heapmap.spatial.record.RecordFormat;
import io.heapmap.spatial.write.SingleFile;
import io.heapmap.storage.Storage;
import io.heapmap.storage.StoredFile;
import io.heapmap.table.Column;
import io.heapmap.table.Table;
import io.heapmap.table.TableDefinition;
import io.heapmap.table.TableFormat;
import io.heapmap.table.TableProperty;
import io.heapmap.table.TableSpec;
import io.heapmap.table.WrittenDefinition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** A spatial format with the properties that all of them have, and with its tables' reference system found for it. */
public record ReferencedFormat(SpatialFormat format) implements TableFormat {
    @Override
    public String name() {
        return format.name();
    }

    @Override
    public List<TableProperty> properties() {
        return Stream.of(
                        format.properties().stream(),
                        CrsOptions.PROPERTIES.stream(),
                        format.encoding().stream().map(encoding -> SingleFile.PROPERTY))
                .flatMap(some -> some)
                .toList();
    }

    @Override
    public boolean recognizes(Storage storage, StoredFile location, Map<String, String> properties) throws IOException {
        return format.recognizes(storage, location, properties);
    }

    @Override
    public Table open(Storage storage, TableSpec spec) {
        return format.open(storage, spec);
    }

    @Override
    public Table open(Storage storage, TableDefinition definition) {
        return format.open(storage, definition);
    }

    @Override
    public Function<TableSpec, Table> partitionOpener(Storage storage, TableDefinition table, Supplier<Path> first) {
        return format.partitionOpener(storage, table, first);
    }

    @Override
    public int sampledPartitions(TableSpec spec) {
        return format.sampledPartitions(spec);
    }

    @Override
    public TableDefinition define(Storage storage, TableSpec spec, List<Path> locations, List<Column> declared)
            throws IOException {
        TableDefinition offer = format.define(storage, spec, locations, declared);
        // With any crs, a format lists the files that may hold one.
        TableSpec asking = offer.spec().with(CrsOptions.CRS, Crs.UNKNOWN.definition());
        RecordFormat records = format.directory(storage, offer.withSpec(asking)).format();
        if (!records.hasGeometry()) {
            if (spec.text(CrsOptions.TO_CRS).isPresent()) {
                throw HeapmapException.invalidRequest(
                        "%s has no geometry for to_crs to convert; name its fields, or leave to_crs out"
                                .formatted(spec.location()));
            }
            return offer;
        }
        List<StoredFile> files = new ArrayList<>();
        for (Path location : locations) {
            files.addAll(DirectoryListing.of(storage, spec.at(location).snapshot(storage), records)
                    .data()
                    .values());
        }
        Optional<Crs> written = WrittenDefinition.read(storage, locations.get(0), name())
                .map(definition -> definition.properties().get(CrsOptions.CRS.name()))
                .map(Crs::new);
        return offer.withSpec(new CrsDiscovery(storage, records, files).settle(offer.spec(), written));
    }
}
