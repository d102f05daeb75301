package io.heapmap.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.base.CharMatcher;
import com.google.common.io.MoreFiles;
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
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.DynamicTest;

/**
 * Runs the SQL of the README and the manual, each page from a clean start. Trino's blocks are marked {@code sql}, and
 * the others' {@code sql hive} and {@code sql presto}. Where the next block ends in a count of rows, the last
 * statement must print just that.
 */
final class Manual {
    /** Where the manual keeps its data: a directory that needs no root. */
    static final String DATA = "/tmp/geo";

    private static final Pattern FENCE =
            Pattern.compile("^ *```(?<language>[^\\n]*)\\n(?<text>.*?)^ *```$", Pattern.DOTALL | Pattern.MULTILINE);
    private static final Pattern RESULT = Pattern.compile("\\(\\d+ rows?\\)\\s*\\z");

    /** The output is empty if the page shows none. */
    private record Block(Script script, String output) {}

    private Manual() {}

    static List<DynamicTest> on(Session session, Path dataDirectory) throws IOException {
        List<Path> pages = new ArrayList<>(MoreFiles.listFiles(Project.root().resolve("docs")));
        pages.removeIf(page -> !page.toString().endsWith(".md"));
        pages.add(Project.root().resolve("README.md"));
        List<DynamicTest> tests = new ArrayList<>();
        for (Path page : pages) {
            List<Block> blocks = blocks(
                    page,
                    session.engine() == Engine.TRINO
                            ? "sql"
                            : "sql " + session.engine().name().toLowerCase(Locale.ROOT));
            if (!blocks.isEmpty()) {
                tests.add(dynamicTest(
                        page.getFileName().toString(), () -> check(blocks, Workspace.reset(session, dataDirectory))));
            }
        }
        assertThat(tests).isNotEmpty();
        return tests;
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
                        new Script(page.getFileName().toString(), padding + fence.group("text")),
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
