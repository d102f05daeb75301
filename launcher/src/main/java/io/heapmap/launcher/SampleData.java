package io.heapmap.launcher;

import com.google.common.io.MoreFiles;
import io.heapmap.launcher.sql.Script;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.io.BloomMapFile;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.MapFile;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;

/** A writable copy of the data that the examples and the manual expect in {@code /srv/data}. */
public record SampleData(Path directory) {
    public static final List<String> NAMES = List.of("places.csv", "countries.csv", "parcels.zip", "parks", "users");
    public static final int USERS = 10_000;

    private static final String DOCUMENTED_DIRECTORY = "/srv/data";
    private static final int USER_PARTS = 4;
    private static final int PLACES = 100_000;

    /** Adds the files and directories of {@link #NAMES} to a directory. One that is there already stays as it is. */
    public static SampleData writeTo(Path directory) throws IOException {
        Path root = Files.createDirectories(directory).toAbsolutePath().normalize();
        for (String name : NAMES) {
            Path target = root.resolve(name);
            if (!Files.exists(target)) {
                switch (name) {
                    case "places.csv" -> writePlaces(target);
                    case "parcels.zip" -> SampleParcels.write(target);
                    case "parks" -> copyParks(target);
                    case "users" -> writeUsers(target);
                    default -> Files.copy(Project.examples().resolve("data").resolve(name), target);
                }
            }
        }
        return new SampleData(root);
    }

    /** The script, with its locations in this copy. */
    public Script relocate(Script script) {
        return new Script(
                script.name(),
                script.text().replace(DOCUMENTED_DIRECTORY, directory.toString().replace("'", "''")));
    }

    /** Points in no order, as a data portal exports them. Java specifies the generator, so every copy is the same. */
    private static void writePlaces(Path target) throws IOException {
        List<String> names = List.of("Alder", "Birch", "Cedar", "Elm", "Hazel", "Maple", "Oak", "Rowan", "Willow");
        List<String> kinds = List.of("bench", "cafe", "fountain", "gate", "kiosk", "statue");
        Random random = new Random(1);
        StringBuilder text = new StringBuilder("id,name,kind,visitors,lon,lat\n");
        for (int id = 1; id <= PLACES; id++) {
            String kind = kinds.get(random.nextInt(kinds.size()));
            text.append(id + "," + names.get(random.nextInt(names.size())) + " " + kind + "," + kind + ",")
                    .append(random.nextInt(1000) + "," + degrees(random, -8, 27) + "," + degrees(random, 37, 61))
                    .append('\n');
        }
        Files.writeString(target, text);
    }

    /** Four decimals, most often near the middle of the range. */
    private static String degrees(Random random, int least, int greatest) {
        int half = (greatest - least) * 5_000;
        return BigDecimal.valueOf(least * 10_000L + random.nextInt(half) + random.nextInt(half), 4)
                .toPlainString();
    }

    /** Git keeps no times, and a master describes only the files that are no newer than it. */
    private static void copyParks(Path target) throws IOException {
        Files.createDirectory(target);
        Instant indexed = Instant.now().minus(Duration.ofHours(1));
        for (Path file : MoreFiles.listFiles(Project.examples().resolve("data/parks"))) {
            Path copy = Files.copy(file, target.resolve(file.getFileName()));
            boolean master = file.endsWith("_master.heap");
            Files.setLastModifiedTime(copy, FileTime.from(master ? indexed : indexed.minusSeconds(60)));
        }
    }

    /** What a job with four reducers leaves: key {@code user-00042} has the value 37 × 42 mod 1000. */
    private static void writeUsers(Path target) throws IOException {
        Configuration configuration = new Configuration();
        configuration.setClass("fs.file.impl", RawLocalFileSystem.class, FileSystem.class);
        configuration.setBoolean("fs.file.impl.disable.cache", true);
        configuration.setInt("io.mapfile.bloom.size", USERS);
        HashPartitioner<Text, LongWritable> partitioner = new HashPartitioner<>();
        for (int part = 0; part < USER_PARTS; part++) {
            try (BloomMapFile.Writer writer = new BloomMapFile.Writer(
                    configuration,
                    new org.apache.hadoop.fs.Path(
                            target.resolve("part-r-0000" + part).toUri()),
                    MapFile.Writer.keyClass(Text.class),
                    SequenceFile.Writer.valueClass(LongWritable.class),
                    SequenceFile.Writer.compression(SequenceFile.CompressionType.NONE))) {
                for (int user = 0; user < USERS; user++) {
                    Text key = new Text("user-%05d".formatted(user));
                    LongWritable value = new LongWritable(user * 37L % 1000);
                    if (partitioner.getPartition(key, value, USER_PARTS) == part) {
                        writer.append(key, value);
                    }
                }
            }
        }
        Files.createFile(target.resolve("_SUCCESS"));
    }
}
