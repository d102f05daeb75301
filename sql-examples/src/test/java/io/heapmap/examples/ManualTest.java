package io.heapmap.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapmap.launcher.sql.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What can be checked of the manual without an engine. */
class ManualTest {
    private static final Pattern RELATIVE_LINK =
            Pattern.compile("]\\((?!\\w+:)(?<file>[^)#]*)(?:#(?<anchor>[^)]*))?\\)");
    private static final Pattern HEADING = Pattern.compile("^#+ (.*)$", Pattern.MULTILINE);

    @ParameterizedTest
    @MethodSource("io.heapmap.examples.Manual#pages")
    void everyLinkLeadsSomewhere(Path page) throws IOException {
        for (MatchResult link : RELATIVE_LINK.matcher(prose(page)).results().toList()) {
            Path target = link.group("file").isEmpty() ? page : page.resolveSibling(link.group("file"));
            assertThat(target).as("a link of " + Manual.name(page)).exists();
            if (link.group("anchor") != null) {
                assertThat(anchors(target))
                        .as("%s in %s", link.group(), Manual.name(page))
                        .contains(link.group("anchor"));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("io.heapmap.examples.Manual#pages")
    void someEngineRunsEveryBlockOfSql(Path page) throws IOException {
        assertThat(Manual.FENCE.matcher(Files.readString(page)).results().map(fence -> fence.group("language")))
                .filteredOn(language -> language.startsWith("sql"))
                .isSubsetOf(Stream.of(Engine.values()).map(Manual::language).toList());
    }

    /** As GitHub makes them of headings. */
    private static List<String> anchors(Path page) throws IOException {
        return HEADING.matcher(prose(page))
                .results()
                .map(heading -> heading.group(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private static String prose(Path page) throws IOException {
        return Manual.FENCE.matcher(Files.readString(page)).replaceAll("");
    }
}
