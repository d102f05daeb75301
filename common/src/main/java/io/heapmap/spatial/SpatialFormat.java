package io.heapmap.spatial;

import io.heapmap.spatial.crs.ReferencedRecords;
import io.heapmap.spatial.crs.SystemAgreement;
import io.heapmap.spatial.scan.SpatialDirectory;
import io.heapmap.spatial.write.RecordEncoding;
import io.heapmap.spatial.write.SpatialWrites;
import io.heapmap.storage.Storage;
import io.heapmap.table.Table;
import io.heapmap.table.TableDefinition;
import io.heapmap.table.TableFormat;
import io.heapmap.table.TableSpec;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.hadoop.fs.Path;

/** A format of records with geometry. It says how they are read and perhaps written, and gets every spatial operation. */
public interface SpatialFormat extends TableFormat {
    /** Checks the properties, and reads nothing. */
    SpatialDirectory directory(Storage storage, TableDefinition definition);

    /** Absent if its tables cannot be written. */
    default Optional<RecordEncoding> encoding() {
        return Optional.empty();
    }

    @Override
    default Table open(Storage storage, TableSpec spec) {
        return open(storage, new TableDefinition(spec, List.of(), null));
    }

    @Override
    default Table open(Storage storage, TableDefinition definition) {
        return partitionOpener(storage, definition, definition.spec()::path).apply(definition.spec());
    }

    @Override
    default Function<TableSpec, Table> partitionOpener(Storage storage, TableDefinition table, Supplier<Path> first) {
        SystemAgreement agreement = new SystemAgreement(
                () -> directory(storage, table.withSpec(table.spec().at(first.get()))));
        Function<TableDefinition, SpatialDirectory> referenced =
                defined -> ReferencedRecords.applyTo(directory(storage, defined), agreement);
        return partition -> {
            SpatialDirectory directory = referenced.apply(table.withSpec(partition));
            return new SpatialTable(
                    directory, encoding().map(encoding -> new SpatialWrites(directory, encoding, referenced)));
        };
    }
}
