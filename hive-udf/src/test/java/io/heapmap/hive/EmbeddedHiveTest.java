package io.heapmap.hive;

import static io.heapmap.hive.SharedHive.execute;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heapmap.embedded.EmbeddedHive;
import io.heapmap.embedded.HiveResult;
import io.heapmap.embedded.HiveStatementException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EmbeddedHiveTest {
    @Test
    void runsTheHiveThatTheBuildNames() {
        assertThat((String) execute("SELECT version()").onlyValue()).startsWith(System.getProperty("hive.version"));
    }

    @Test
    void tezJobsGiveValuesAndCounters() {
        HiveResult result = execute("""
                SELECT sum(n) AS total, named_struct('x', max(n) / 2) AS half, array('a\\tb', ''), cast(NULL AS string)
                FROM (SELECT explode(array(1, 2, 3)) AS n) numbers""");
        assertThat(result.ranTezJob()).isTrue();
        assertThat(result.columns()).startsWith("total", "half");
        assertThat(result.rows()).containsExactly(Arrays.asList(6L, Map.of("x", 1.5), List.of("a\tb", ""), null));
    }

    @Test
    void runsCommandsAndReportsFailures() {
        execute("SET some.setting=1");
        assertThat(execute("SET some.setting").onlyValue()).isEqualTo("some.setting=1");
        assertThat(execute("EXPLAIN SELECT 1").rows()).isNotEmpty();
        assertThatThrownBy(() -> execute("SELECT * FROM nowhere"))
                .isInstanceOf(HiveStatementException.class)
                .hasMessageContaining("nowhere");
    }

    @Test
    void splitsScriptsOutsideQuotesAndComments() {
        assertThat(EmbeddedHive.statements("-- it's; a note\nSELECT ';', 1 - 2;\n\nSELECT '\\';'; -- end"))
                .containsExactly("SELECT ';', 1 - 2", "SELECT '\\';'");
    }
}
