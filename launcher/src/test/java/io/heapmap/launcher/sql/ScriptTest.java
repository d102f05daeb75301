package io.heapmap.launcher.sql;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ScriptTest {
    @ParameterizedTest
    @EnumSource
    void statementsEndOnlyAtBareSemicolons(Engine engine) {
        Script script =
                new Script("test", "\uFEFF-- it's; one\r\nSELECT ';';;\r\n\r\n/* ; */ SELECT\r\n2;SELECT 3 -- ;");

        assertThat(script.statements(engine))
                .extracting(Script.Statement::line, Script.Statement::sql)
                .containsExactly(tuple(2, "SELECT ';'"), tuple(4, "SELECT\n2"), tuple(5, "SELECT 3 -- ;"));
    }

    @Test
    void onlyHiveEscapesWithABackslash() {
        Script script = new Script("test", "SELECT '\\'; SELECT 2 -- '");

        assertThat(script.statements(Engine.TRINO)).hasSize(2);
        assertThat(script.statements(Engine.HIVE)).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource
    void typingIsCompleteAtASemicolon(Engine engine) {
        assertThat(new Script("prompt", "SELECT 1; -- done\n").isComplete(engine))
                .isTrue();
        assertThat(new Script("prompt", "SELECT 1 -- ;\n").isComplete(engine)).isFalse();
    }

    @Test
    void otherEncodingsAreRefused() {
        assertThatThrownBy(() -> Script.decode("query.sql", "SELECT 1".getBytes(UTF_16)))
                .hasMessage("query.sql is not UTF-8 text; save it as UTF-8");
    }
}
