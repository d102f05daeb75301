package io.heapmap.trino.scan;

import static io.heapmap.trino.TestingTrino.rows;
import static io.heapmap.trino.TestingTrino.sessionWith;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class ChoiceTableTest {
    @Test
    void hasOneRowWithWhatTheQueryLists() {
        assertThat(rows("SELECT * FROM system.choice")).containsExactly(List.of("", List.of()));
        assertThat(rows("SELECT * FROM system.choice WHERE choice = 'it''s'"))
                .containsExactly(List.of("it's", List.of("it's")));
        assertThat(rows(
                        sessionWith("pushdown_enabled", "false"),
                        "SELECT * FROM system.choice WHERE choice IN ('b', 'a', 'b')"))
                .containsExactly(List.of("a", List.of("a", "b")));
        assertThat(rows("SELECT * FROM system.choice WHERE choice > 'a'")).isEmpty();
    }

    @Test
    void keepsEveryValueOfALongList() {
        String keys = IntStream.range(0, 2000).mapToObj("'key-%d'"::formatted).collect(Collectors.joining(", "));

        assertThat(rows("SELECT cardinality(choices) FROM system.choice WHERE choice IN (%s)".formatted(keys)))
                .containsExactly(List.of(2000L));
    }

    @Test
    void eachUseTakesItsOwnFilterThroughAGrouping() {
        assertThat(rows("""
                SELECT total FROM (
                    SELECT a.choice AS least, b.choice AS most, sum(n) AS total
                    FROM system.choice a, system.choice b, UNNEST(sequence(1, 9)) AS numbers (n)
                    WHERE n BETWEEN CAST(a.choice AS integer) AND CAST(b.choice AS integer)
                    GROUP BY 1, 2)
                WHERE least IN ('2') AND most IN ('4')
                """)).containsExactly(List.of(9L));
    }
}
