package io.heapmap.mapfile;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import io.heapmap.mapfile.sequence.SequenceHeader;
import io.heapmap.mapfile.sequence.SequenceReader;
import io.heapmap.storage.Storage;
import io.heapmap.table.ScanMetrics;
import java.io.IOException;
import java.util.Optional;

/**
 * What is known of parts, by the path, length and modification time of their files. Two tasks may load one entry at
 * once; neither then waits, uninterruptibly, for a read that the other's query may cancel.
 */
final class PartCache {
    private static final int MAX_OPENINGS = 4096;
    private static final long OPENING_BYTES = 16 << 10;

    /** What the start of a data file tells a planner. */
    record Opening(SequenceHeader header, double recordsPerByte) {}

    private final Cache<String, Survey> surveys;
    private final Cache<String, Opening> openings;
    private final Surveyor.Budget budget;

    PartCache(long cacheBytes) {
        this(
                cacheBytes,
                new Surveyor.Budget(
                        Longs.constrainToRange(cacheBytes / 16, 1 << 20, 256 << 20),
                        Longs.constrainToRange(cacheBytes / 2, 32 << 20, 1 << 30)));
    }

    PartCache(long cacheBytes, Surveyor.Budget budget) {
        this.budget = budget;
        this.surveys = Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(cacheBytes)
                .<String, Survey>weigher((identity, survey) -> Ints.saturatedCast(survey.memoryBytes()))
                .build();
        this.openings = Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumSize(cacheBytes == 0 ? 0 : MAX_OPENINGS)
                .build();
    }

    /** A part's survey, which leaves out the filter if that is not wanted and not at hand. */
    Survey survey(Storage storage, Part part, boolean withFilter, ScanMetrics metrics) throws IOException {
        Part wanted = withFilter ? part : part.withoutBloom();
        Optional<Survey> known = known(part).or(() -> known(wanted));
        if (known.isPresent()) {
            return known.get();
        }
        Survey survey = new Surveyor(storage, wanted, budget, metrics).survey();
        if (survey.lasting()) {
            surveys.put(wanted.identity(), survey);
        }
        return survey;
    }

    /** For a scan that has reached the end of the data; a survey has made the same check. */
    void checkNotCut(Storage storage, Part part, SequenceReader data, ScanMetrics metrics) throws IOException {
        if (known(part).or(() -> known(part.withoutBloom())).isEmpty()) {
            new Surveyor(storage, part, budget, metrics).checkNotCut(data);
        }
    }

    Opening opening(Storage storage, Part part) throws IOException {
        Opening opening = openings.getIfPresent(part.identity());
        if (opening == null) {
            try (SequenceReader data = SequenceReader.open(storage, part.data(), bytes -> {})) {
                long start = data.header().length();
                long records = data.skipFrames(start + OPENING_BYTES);
                opening = new Opening(data.header(), (double) records / Math.max(1, data.nextFrame() - start));
            }
            openings.put(part.identity(), opening);
        }
        return opening;
    }

    long surveyBytes() {
        surveys.cleanUp();
        return surveys.policy().eviction().orElseThrow().weightedSize().orElseThrow();
    }

    private Optional<Survey> known(Part part) {
        return Optional.ofNullable(surveys.getIfPresent(part.identity()));
    }
}
