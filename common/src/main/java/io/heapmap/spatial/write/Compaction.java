package io.heapmap.spatial.write;

import com.google.common.collect.Iterables;
import io.heapmap.commit.CommittedPart;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Chooses the files that optimize writes again: those far from the target size, and large ones only where that pays. Large
 * files that do not overlap form a run, of which a window reads one stretch. A run is merged with the smaller ones once
 * those have nearly its size, so a row is rewritten a few times in all, and a table has few runs.
 */
final class Compaction {
    /** How much larger than all that is smaller a run must be to stay. */
    private static final double GROWTH = 1.5;

    /** A file, and the stretch of the curve between its first and last sampled key. */
    private record Stretch(CommittedPart part, long first, long last) {
        static Stretch of(CommittedPart part) {
            List<KeyRanges.Sample> samples = WrittenFile.samples(part);
            return new Stretch(
                    part, samples.get(0).key(), Iterables.getLast(samples).key());
        }

        boolean overlapsAny(List<Stretch> others) {
            return others.stream().anyMatch(this::overlaps);
        }

        /** Its statement had several writers. Such files are merged however the engine shared the rows among those. */
        boolean overlapsItsOwnWrite(List<Stretch> others) {
            return others.stream().filter(this::overlaps).anyMatch(other -> part.sharesCommitWith(other.part));
        }

        private boolean overlaps(Stretch other) {
            return Long.compareUnsigned(first, other.last) < 0
                    && Long.compareUnsigned(other.first, last) < 0
                    && !other.equals(this);
        }
    }

    private Compaction() {}

    static List<CommittedPart> choose(List<CommittedPart> parts, long targetBytes) {
        List<Stretch> chosen = new ArrayList<>();
        List<List<Stretch>> runs = new ArrayList<>();
        List<Stretch> files =
                parts.stream().filter(CommittedPart::holdsRows).map(Stretch::of).toList();
        for (Stretch file : files) {
            if (file.part.length() < targetBytes / 2
                    || file.part.length() / 2 > targetBytes
                    || file.overlapsItsOwnWrite(files)) {
                chosen.add(file);
            } else {
                runs.stream()
                        .filter(run -> !file.overlapsAny(run))
                        .findFirst()
                        .ifPresentOrElse(run -> run.add(file), () -> runs.add(new ArrayList<>(List.of(file))));
            }
        }
        runs.sort(Comparator.comparingLong(Compaction::bytes));
        List<Stretch> smaller = new ArrayList<>(chosen);
        int merged = chosen.size();
        for (List<Stretch> run : runs) {
            boolean pays = bytes(run) <= GROWTH * bytes(smaller);
            smaller.addAll(run);
            merged = pays ? smaller.size() : merged;
        }
        List<Stretch> candidates = smaller.subList(0, merged);
        chosen.addAll(candidates.stream()
                .skip(chosen.size())
                .filter(file -> file.overlapsAny(candidates))
                .toList());
        // One small file would come out as it went in.
        return chosen.size() == 1 && bytes(chosen) <= targetBytes
                ? List.of()
                : chosen.stream().map(Stretch::part).toList();
    }

    private static long bytes(List<Stretch> files) {
        return files.stream().mapToLong(file -> file.part.length()).sum();
    }
}
