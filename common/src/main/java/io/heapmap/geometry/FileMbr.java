package io.heapmap.geometry;

/** The state of {@code st_file_mbr}. Any order of adding and merging gives the same result. */
public final class FileMbr {
    /** What a record adds to {@link #size} if it is not text or binary, which are never this short. */
    public static final long NO_SIZE = 0;

    private final Bounds bounds = new Bounds();
    private long recordCount;
    private long size;
    private long skippedCount;

    /** What a text value adds to {@link #size}: SpatialHadoop counts each line's newline too. */
    public static long textSize(int utf8Length) {
        return utf8Length + 1L;
    }

    /** Counts one record, unless its bounds are empty. */
    public void add(Bounds record, long recordSize) {
        if (!record.isEmpty()) {
            bounds.include(record);
            recordCount++;
            size += recordSize;
        }
    }

    /** Counts one unreadable value. */
    public void skip() {
        skippedCount++;
    }

    public void merge(FileMbr other) {
        Bounds box = other.bounds;
        merge(box.x1(), box.y1(), box.x2(), box.y2(), other.recordCount, other.size, other.skippedCount);
    }

    /** Merges a state that was taken apart for storage or transport. */
    public void merge(double x1, double y1, double x2, double y2, long records, long bytes, long skipped) {
        if (records > 0) {
            bounds.include(x1, y1, x2, y2);
        }
        recordCount += records;
        size += bytes;
        skippedCount += skipped;
    }

    public void clear() {
        bounds.clear();
        recordCount = 0;
        size = 0;
        skippedCount = 0;
    }

    /** Whether nothing was counted or skipped, which makes the result NULL. */
    public boolean isEmpty() {
        return recordCount == 0 && skippedCount == 0;
    }

    public Bounds bounds() {
        return bounds;
    }

    public long recordCount() {
        return recordCount;
    }

    /** False if the records were numbers or an engine's own geometry type. */
    public boolean hasSize() {
        return size > 0 || recordCount == 0;
    }

    public long size() {
        return size;
    }

    public long skippedCount() {
        return skippedCount;
    }
}
