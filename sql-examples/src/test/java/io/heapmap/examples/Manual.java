package io.heapmap.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.base.CharMatcher;
import io.heapmap.launcher.Project;
import io.heapmap.launcher.sql.AlignedTables;
import io.heapmap.launcher.sql.Engine;
import io.heapmap.launcher.sql.Script;
import io.heapmap.launcher.sql.Session;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * Runs the SQL of the manual: the README and the task pages one after another, as a reader does, and any other page
 * from a clean start. Trino's blocks are marked {@code sql}, and the others' {@code sql hive} and {@code sql presto}. Where the next block ends in a count of rows, the last
 * statement must print just that.
 */
final class Manual {
    /** Where the manual keeps its data: a directory that needs no root. */
    static final String DATA = "/tmp/geo";

    private static final List<String> TASKS = List.of(
            "README.md",
            "docs/load.md",
            "docs/query.md",
            "docs/join.md",
            "docs/update.md",
            "docs/hand-over.md",
            "docs/keys.md",
            "docs/spatialhadoop.md");

    static final Pattern FENCE =
            Pattern.compile("^ *```(?<language>[^\\n]*)\\n(?<text>.*?)^ *```$", Pattern.DOTALL | Pattern.MULTILINE);
    private static final Pattern RESULT = Pattern.compile("\\(\\d+ rows?\\)\\s*\\z");

    /** The output is empty if the page shows none. */
    private record Block(Script script, String output) {}

    private Manual() {}

    static List<DynamicTest> on(Session session, Path dataDirectory) throws IOException {
        Map<String, List<Block>> runs = new TreeMap<>();
        for (Path page : pages()) {
            runs.computeIfAbsent(TASKS.contains(name(page)) ? "the tasks" : name(page), _ -> new ArrayList<>())
                    .addAll(blocks(page, language(session.engine())));
        }
        runs.values().removeIf(List::isEmpty);
        assertThat(runs).isNotEmpty();
        return runs.entrySet().stream()
                .map(run ->
                        dynamicTest(run.getKey(), () -> check(run.getValue(), Workspace.reset(session, dataDirectory))))
                .toList();
    }

    /** Every page, with the tasks first and in their order. */
    static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.walk(Project.root().resolve("docs"))) {
            return Stream.concat(
                            Stream.concat(TASKS.stream(), Stream.of("CHANGELOG.md"))
                                    .map(Project.root()::resolve),
                            docs.filter(page -> page.toString().endsWith(".md")).sorted())
                    .distinct()
                    .toList();
        }
    }

    static String name(Path page) {
        return Project.root().relativize(page).toString();
    }

    static String language(Engine engine) {
        return engine == Engine.TRINO ? "sql" : "sql " + engine.name().toLowerCase(Locale.ROOT);
    }

    /** The text of a page's blocks in one language. */
    static List<String> fenced(String page, String language) {
        return FENCE.matcher(page)
                .results()
                .filter(fence -> fence.group("language").equals(language))
                .map(fence -> fence.group("text"))
                .toList();
    }

    private static List<Block> blocks(Path page, String language) throws IOException {
        String text = Files.readString(page).replace(DATA, "/srv/data");
        List<MatchResult> fences = FENCE.matcher(text).results().toList();
        List<Block> blocks = new ArrayList<>();
        for (int i = 0; i < fences.size(); i++) {
            MatchResult fence = fences.get(i);
            if (fence.group("language").equals(language)) {
                // Blank lines in place of what stands before the block make errors give the page's line numbers.
                String padding = CharMatcher.is('\n').retainFrom(text.substring(0, fence.start("text")));
                String next = i + 1 < fences.size() ? fences.get(i + 1).group("text") : "";
                blocks.add(new Block(
                        new Script(name(page), padding + fence.group("text")),
                        RESULT.matcher(next).find() ? next : ""));
            }
        }
        return blocks;
    }

    private static void check(List<Block> blocks, Workspace workspace) throws IOException {
        Session session = workspace.session();
        for (Block block : blocks) {
            List<Script.Statement> statements =
                    workspace.data().relocate(block.script()).statements(session.engine());
            StringWriter printed = new StringWriter();
            for (Script.Statement statement : statements) {
                printed = new StringWriter();
                statement.run(session, new AlignedTables(printed));
            }
            if (!block.output().isEmpty()) {
                assertThat(printed.toString())
                        .as(
                                "%s, line %d",
                                block.script().name(), statements.getLast().line())
                        .isEqualToNormalizingWhitespace(block.output());
            }
        }
    }
}
