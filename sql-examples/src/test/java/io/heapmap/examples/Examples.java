package io.heapmap.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.io.MoreFiles;
import io.heapmap.launcher.Project;
import io.heapmap.launcher.sql.Script;
import io.heapmap.launcher.sql.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Runs each example file of an engine, and compares what it prints with {@link Answers}. */
final class Examples {
    private Examples() {}

    static Stream<DynamicTest> on(Session session, Path dataDirectory) throws IOException {
        String engine = session.engine().name().toLowerCase(Locale.ROOT);
        return MoreFiles.listFiles(Project.examples().resolve(engine)).stream()
                .map(file -> engine + "/" + file.getFileName())
                .sorted()
                .map(example -> dynamicTest(example, () -> check(example, Workspace.reset(session, dataDirectory))));
    }

    private static void check(String example, Workspace workspace) throws IOException {
        List<String> rows = new ArrayList<>();
        Script script = Script.read(Project.examples().resolve(example));
        for (Script.Statement statement : script.statements(workspace.session().engine())) {
            List<String> result = workspace.run(statement.sql());
            if (statement.sql().startsWith("EXPLAIN")) {
                // Each plan is there to show a master or a Bloom filter at work.
                assertThat(result.getFirst()).as(example).containsPattern("'filesSkipped' = LongCount\\{total=[1-9]");
            } else {
                rows.addAll(result);
            }
        }
        assertThat(rows).as(example).containsExactlyElementsOf(Answers.of(example));
    }
}
