package io.heapmap.trino;

import static io.heapmap.trino.TestingTrino.assertFails;
import static io.heapmap.trino.TestingTrino.execute;
import static io.heapmap.trino.TestingTrino.newCatalog;
import static io.heapmap.trino.TestingTrino.newDirectory;
import static io.heapmap.trino.TestingTrino.newName;
import static io.heapmap.trino.TestingTrino.register;
import static io.heapmap.trino.TestingTrino.rows;
import static io.heapmap.trino.TestingTrino.runner;
import static io.heapmap.trino.TestingTrino.value;
import static io.trino.testing.TestingAccessControlManager.privilege;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.trino.metadata.QualifiedObjectName;
import io.trino.spi.security.ViewExpression;
import io.trino.testing.TestingAccessControlManager;
import io.trino.testing.TestingAccessControlManager.TestingPrivilegeType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who may reach which files: allowed locations, Trino's access control and a read-only catalog. */
final class AccessTest {
    private final Path points = newDirectory();
    private final Path map = newDirectory();
    private final String mapTable = newName("map");

    @BeforeEach
    void writeData() throws IOException {
        Files.writeString(points.resolve("a.csv"), "1,2\n");
        execute("CREATE TABLE %s WITH (kind = 'map', location = '%s') AS SELECT 1 key, 2 value"
                .formatted(mapTable, map));
    }

    @AfterEach
    void allowAll() {
        runner().getAccessControl().reset();
    }

    @Test
    void aLocationOutsideTheAllowedOnesIsRefused(@TempDir Path outside) throws IOException {
        Files.writeString(outside.resolve("secret.csv"), "7,7\n");
        Path link = Files.createSymbolicLink(newDirectory().resolve("link"), outside);
        String dots = "file://" + points + "/" + points.relativize(outside);

        for (String location : List.of(outside.toString(), dots, link.toString())) {
            for (String statement : List.of(
                    "CREATE TABLE refused (line varchar) WITH (format = 'shapes', shape = 'point', location = '%s')",
                    "CALL system.register_table('default', 'refused', '%s', 'point')",
                    "SELECT * FROM TABLE(system.read(location => '%s', shape => 'point'))",
                    "CREATE TABLE refused WITH (location = '%s/new') AS SELECT 1 key, 2 value")) {
                assertFails(statement.formatted(location)).hasMessageContaining("heapmap.locations");
            }
        }
        assertThat(outside.toFile().list()).containsExactly("secret.csv");
    }

    @Test
    void aLinkMadeAfterTheTableIsRefused(@TempDir Path outside) throws IOException {
        String table = register(points.toString(), "point");
        Files.createSymbolicLink(points.resolve("b.csv"), Files.writeString(outside.resolve("secret.csv"), "7,7\n"));
        assertFails("TABLE " + table).hasMessageContainingAll("b.csv", "heapmap.locations");
    }

    @Test
    void writesNeedTheRightToInsert() {
        String table = register(points.toString(), "point");
        runner().getAccessControl()
                .deny(
                        privilege(table, TestingPrivilegeType.INSERT_TABLE),
                        privilege(mapTable, TestingPrivilegeType.INSERT_TABLE),
                        privilege("denied", TestingPrivilegeType.CREATE_TABLE));

        assertAllFail("heapmap", table, mapTable, "Access Denied");
        assertFails("CALL system.register_table('default', 'denied', '%s')".formatted(map))
                .hasMessageContaining("Access Denied");
    }

    @Test
    void proceduresNeedTheRightToSelect() {
        String table = register(points.toString(), "point");
        runner().getAccessControl().deny(privilege(table + ".x1", TestingPrivilegeType.SELECT_COLUMN));
        assertFails("CALL system.refresh_master('default', '%s')".formatted(table))
                .hasMessageContaining("Access Denied");
    }

    @ParameterizedTest
    @ValueSource(strings = {"table", "column", "row filter", "mask"})
    void whatDescribesATableObeysItsRules(String rule) {
        assumeTrue(TestJars.TRINO_VERSION > 470, "system tables get no access control");
        String table = register(points.toString(), "point");
        execute("CALL system.refresh_master('default', '%s')".formatted(table));
        String other = register(points.toString(), "point");
        List<String> queries = Stream.of(
                        "\"%s$files\"",
                        "\"%s$master\"",
                        "\"%s$blocks\"",
                        "\"%s$errors\"",
                        "\"%s$mismatches\"",
                        "TABLE(system.nearest('default', '%s', 0, 0, 1))",
                        "TABLE(system.spatial_join('default.%s', 'default." + other + "'))",
                        "TABLE(system.nearest_join('default." + other + "', 'default.%s'))")
                .map(source -> "SELECT count(*) FROM " + source.formatted(table))
                .toList();
        queries.forEach(TestingTrino::execute);

        QualifiedObjectName name = new QualifiedObjectName("heapmap", "default", table);
        String user = runner().getDefaultSession().getUser();
        TestingAccessControlManager rules = runner().getAccessControl();
        switch (rule) {
            case "table" -> rules.deny(privilege(table, TestingPrivilegeType.SELECT_COLUMN));
            case "column" -> rules.deny(privilege(table + ".y1", TestingPrivilegeType.SELECT_COLUMN));
            case "row filter" ->
                rules.rowFilter(
                        name,
                        user,
                        ViewExpression.builder().expression("x1 > 5").build());
            default ->
                rules.columnMask(
                        name,
                        "x1",
                        user,
                        ViewExpression.builder().expression("0e0").build());
        }

        queries.forEach(query -> assertFails(query).hasMessageContainingAll("Access Denied", table));
        assertThat(rows("TABLE \"%s$files\"".formatted(mapTable))).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {TestingTrino.DEFAULT, "true", "false"})
    void sideTablesAreOffByDefaultWhereTrinoCannotCheckThem(String enabled) {
        String catalog = newCatalog(Map.of("heapmap.side-tables-enabled", enabled));
        execute("CALL %s.system.register_table('default', 'points', '%s', 'point')".formatted(catalog, points));
        for (String side : List.of("files", "blocks", "errors", "mismatches")) {
            String query = "SELECT count(*) FROM %s.default.\"points$%s\"".formatted(catalog, side);
            if (enabled.equals(TestingTrino.DEFAULT) ? TestJars.TRINO_VERSION > 470 : Boolean.parseBoolean(enabled)) {
                assertThat(value(query)).isEqualTo(side.equals("files") ? 1L : 0L);
            } else {
                assertFails(query).hasMessageContainingAll("Access Denied", "heapmap.side-tables-enabled=true");
            }
        }
    }

    @Test
    void aReadOnlyCatalogDefinesAndReadsTablesButChangesNoData() {
        String catalog = newCatalog(Map.of("heapmap.read-only", "true"));
        execute("CALL %s.system.register_table('default', 'points', '%s', 'point')".formatted(catalog, points));
        execute("CALL %s.system.register_table('default', 'map', '%s')".formatted(catalog, map));

        assertAllFail(catalog, "points", "map", "heapmap.read-only");
        assertThat(value("SELECT value FROM %s.default.map".formatted(catalog))).isEqualTo(2);
    }

    private void assertAllFail(String catalog, String shapes, String mapFile, String message) {
        Path fresh = newDirectory();
        String[] mapFiles = map.toFile().list();
        for (String statement : List.of(
                "CALL %1$s.system.refresh_master('default', '%2$s')",
                "ANALYZE %1$s.default.%2$s",
                "CALL %1$s.system.build_bloom('default', '%3$s')",
                "INSERT INTO %1$s.default.%3$s VALUES (3, 4)",
                "CREATE TABLE %1$s.default.denied WITH (location = '%4$s') AS SELECT 1 key, 2 value",
                "CREATE TABLE %1$s.default.denied (key bigint) WITH (kind = 'set', location = '%4$s')")) {
            assertFails(statement.formatted(catalog, shapes, mapFile, fresh)).hasMessageContaining(message);
        }
        assertThat(fresh).isEmptyDirectory();
        assertThat(points.toFile().list()).containsExactly("a.csv");
        assertThat(map.toFile().list()).containsExactlyInAnyOrder(mapFiles);
        assertThat(value("SELECT bloom FROM \"%s$files\"".formatted(mapTable))).isEqualTo("none");
    }
}
