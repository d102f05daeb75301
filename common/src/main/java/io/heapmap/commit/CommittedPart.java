package io.heapmap.commit;

import io.heapmap.HeapmapException;
import io.heapmap.storage.StoredFile;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * A file or directory of rows, as a commit lists it.
 *
 * @param name its name in the table's directory
 * @param writtenAs the name that its writer gave it, if that was another; else null
 * @param details whatever its format wants to know of it later
 */
public record CommittedPart(String name, String writtenAs, Map<String, String> details) {
    private static final String LENGTH = "length";
    private static final String SIDE_FILE = "sideFile";
    private static final String ROWS = "rows";
    private static final String COMMIT = "commit";

    public CommittedPart {
        Objects.requireNonNull(name, "a part has no name");
        details = details == null ? Map.of() : Map.copyOf(details);
    }

    /** A part under the name that {@link NewParts} gave it. */
    public static CommittedPart named(String name) {
        return new CommittedPart(name, null, Map.of());
    }

    /** A file that holds no rows, and describes a part to other programs. It may be edited or removed. */
    public static CommittedPart sideFile(String name) {
        return new CommittedPart(name, null, Map.of(SIDE_FILE, "true"));
    }

    public boolean holdsRows() {
        return !details.containsKey(SIDE_FILE);
    }

    /** The number that the part was given when it was started. */
    public int number() {
        return Names.numberOf(uniqueName());
    }

    /** With the length of the file or, for a directory, of the file in it that holds the rows. */
    public CommittedPart withLength(long length) {
        return with(LENGTH, Long.toString(length));
    }

    public CommittedPart withRows(long rows) {
        return with(ROWS, Long.toString(rows));
    }

    public CommittedPart with(String detail, String value) {
        Map<String, String> more = new HashMap<>(details);
        more.put(detail, value);
        return new CommittedPart(name, writtenAs, more);
    }

    /** Absent if they were not counted, as release 0.2.0 did not. */
    public Optional<Long> rows() {
        return holdsRows() ? Optional.ofNullable(details.get(ROWS)).map(Long::valueOf) : Optional.of(0L);
    }

    CommittedPart addedBy(long commit) {
        return with(COMMIT, Long.toString(commit));
    }

    /** False if either does not say, as those of release 0.2.0 do not. */
    public boolean sharesCommitWith(CommittedPart other) {
        return details.containsKey(COMMIT) && details.get(COMMIT).equals(other.details.get(COMMIT));
    }

    boolean isNewerThan(long commit) {
        return Long.parseLong(details.getOrDefault(COMMIT, "0")) > commit;
    }

    /** 0 if none was recorded. */
    public long length() {
        return Long.parseLong(details.getOrDefault(LENGTH, "0"));
    }

    /** Fails if the file that holds the part's rows has lost its end. */
    public void checkWhole(StoredFile rows) {
        if (holdsRows() && rows.length() < length()) {
            throw HeapmapException.badData(
                    "%s has %d bytes, and was committed with %d, so rows are lost; restore it, or move the part out of the directory and set ignore_missing_files = true"
                            .formatted(rows.location(), rows.length(), length()));
        }
    }

    String uniqueName() {
        return writtenAs == null ? name : writtenAs;
    }
}
