package io.heapmap.mapfile.sequence;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The codecs that a file may name. */
public enum Codec {
    DEFLATE("DefaultCodec"),
    GZIP("GzipCodec"),
    BZIP2("BZip2Codec"),
    SNAPPY("SnappyCodec"),
    LZ4("Lz4Codec"),
    ZSTD("ZStandardCodec");

    private static final String PACKAGE = "org.apache.hadoop.io.compress.";

    private final String className;

    Codec(String simpleName) {
        this.className = PACKAGE + simpleName;
    }

    static Optional<Codec> ofClass(String className) {
        return className.equals(PACKAGE + "DeflateCodec")
                ? Optional.of(DEFLATE)
                : Arrays.stream(values())
                        .filter(codec -> codec.className.equals(className))
                        .findFirst();
    }

    String className() {
        return className;
    }

    /** Whether decompressing notices damage. */
    public boolean hasChecksum() {
        return this == DEFLATE || this == GZIP || this == BZIP2;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
