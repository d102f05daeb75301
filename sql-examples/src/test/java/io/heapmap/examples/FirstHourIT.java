package io.heapmap.examples;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.CharMatcher;
import io.heapmap.launcher.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A newcomer at a terminal, who comes back the next day. */
class FirstHourIT {
    @TempDir
    private Path directory;

    @Test
    void theReadmeIsFollowedInOrderAndThenAgain() throws Exception {
        String readme = Files.readString(Project.root().resolve("README.md"))
                .replace(Manual.DATA, directory.resolve("geo").toString());
        // The commands of later blocks stand by themselves, and have tests of their own.
        List<String> commands = Manual.fenced(readme, "sh").getFirst().lines().toList();
        String statements = String.join("", Manual.fenced(readme, "sql"));

        for (String before : List.of("", "SELECT 'kept ' || format('%d', count(*)) FROM places;\n")) {
            try (Prompt prompt = start(String.join("\n", commands))) {
                String shown = prompt.type(before + statements);
                assertThat(shown).doesNotContain("failed", "\tat ");
                assertThat(words(shown))
                        .contains(Manual.fenced(readme, "text").stream()
                                .map(FirstHourIT::words)
                                .toList());
                assertThat(shown.contains("kept 100000")).as(shown).isNotEqualTo(before.isEmpty());
            }
        }

        Path other = Files.createDirectory(directory.resolve("other"));
        try (Prompt prompt = start("./heapmap sql --data " + other)) {
            assertThat(prompt.type(
                            "SELECT count(*) FROM places;\nCREATE TABLE more WITH (location = '%s/more') AS SELECT 'POINT (1 2)' geometry;"
                                    .formatted(other)))
                    .contains("as --data of ./heapmap does", "CREATE TABLE: 1 row");
        }
        try (Prompt script = start("echo 'SELECT * FROM more' | ./heapmap sql --data " + other)) {
            assertThat(script.end(1)).contains("Table 'heapmap.default.more' does not exist");
        }
        try (Prompt presto = start("./heapmap sql --engine presto --data " + other)) {
            assertThat(presto.type("SELECT geometry FROM more;")).contains("POINT (1 2)");
        }
    }

    @Test
    void hivesPromptKeepsItsTablesToo() throws Exception {
        String table = "CREATE EXTERNAL TABLE %s STORED BY 'io.heapmap.hive.HeapmapStorageHandler' LOCATION '"
                + directory + "/t' TBLPROPERTIES ('heapmap.format' = 'csv')";
        try (Prompt first = start("./heapmap sql --engine hive").awaitReady();
                Prompt second = start("./heapmap sql --engine hive")) {
            assertThat(second.end(1)).contains("another Hive is using the tables", "--metadata");
            first.type(table.formatted("t (n int, geometry string)")
                    + ";\nINSERT INTO t VALUES (6 * 7001, 'POINT (1 2)');");
        }
        try (Prompt next = start("./heapmap sql --engine hive")) {
            // Hive refuses CREATE TABLE AS before heapmap is asked. The cure is to leave out the query.
            String again = table.formatted("again");
            assertThat(next.type("SELECT n FROM t;\n%s AS SELECT * FROM t;\n%1$s;\nSELECT n + 1 FROM again;"
                            .formatted(again)))
                    .containsSubsequence("42006", "non-empty directory", "42007");
        }
    }

    private static String words(String text) {
        return CharMatcher.whitespace().trimAndCollapseFrom(text.replaceAll("-{2,}", "-"), ' ');
    }

    private Prompt start(String commands) throws IOException {
        return Prompt.start(directory.resolve("state"), "set -e\n" + commands);
    }
}
