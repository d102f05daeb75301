package io.heapmap.launcher.command;

import io.heapmap.launcher.SampleData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "sample", description = "Writes the sample data into a directory.")
final class SampleCommand implements Callable<Integer> {
    @Parameters(paramLabel = "DIR", description = "The manual calls it /tmp/geo, and the examples /srv/data.")
    private Path directory;

    @Override
    public Integer call() throws IOException {
        List<String> present = SampleData.NAMES.stream()
                .filter(name -> Files.exists(directory.resolve(name)))
                .toList();
        Path root = SampleData.writeTo(directory).directory();
        for (String name : SampleData.NAMES) {
            Terminal.say(
                    present.contains(name)
                            ? root.resolve(name) + " exists, and is left as it is"
                            : "wrote " + root.resolve(name));
        }
        return 0;
    }
}
