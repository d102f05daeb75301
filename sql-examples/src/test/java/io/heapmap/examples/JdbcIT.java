package io.heapmap.examples;

import static io.heapmap.examples.Sql.row;
import static io.heapmap.examples.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.heapmap.launcher.SampleData;
import io.heapmap.launcher.sql.Session;
import io.heapmap.launcher.sql.TrinoSession;
import io.trino.jdbc.TrinoResultSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.locationtech.jts.geom.Envelope;

/** What a BI tool does. */
class JdbcIT {
    private static final String WINDOW =
            "SELECT id FROM parks WHERE x2 >= ? AND y2 >= ? AND x1 <= ? AND y1 <= ? ORDER BY id";
    private static final String LOOKUP = "SELECT value FROM users WHERE key = ?";
    private static final int CLIENTS = 20;

    @AutoClose
    private static Session session;

    @AutoClose
    private static Connection connection;

    private static SharedCluster cluster;
    private static Workspace workspace;

    @BeforeAll
    static void createTables() throws IOException, SQLException {
        cluster = SharedCluster.get();
        connection = cluster.server().connect();
        session = new TrinoSession(cluster.server().connect());
        workspace = Workspace.reset(session, cluster.data());
        workspace.run("""
                CALL system.register_table('default', 'parks', 'file:///srv/data/parks', 'osm');
                CREATE TABLE users (key varchar COMMENT 'A login', value bigint) COMMENT 'Points by user'
                WITH (format = 'mapfile', location = 'file:///srv/data/users');
                CREATE VIEW extent COMMENT 'All parks' AS SELECT st_file_mbr(geometry).* FROM parks;
                COMMENT ON COLUMN extent.x1 IS 'West';
                """);
    }

    @Test
    void listsSchemasTablesAndColumnsWithComments() throws IOException, SQLException {
        DatabaseMetaData metadata = connection.getMetaData();

        assertThat(rows(metadata.getSchemas("heapmap", null), "TABLE_SCHEM")).contains("default");
        assertThat(rows(metadata.getTables("heapmap", "default", "%", null), "TABLE_NAME", "TABLE_TYPE"))
                .containsExactlyInAnyOrder("parks\tTABLE", "users\tTABLE", "extent\tVIEW");
        // Trino leaves a table's REMARKS null for every connector.
        assertThat(
                        workspace.run(
                                "SELECT table_name, comment FROM system.metadata.table_comments WHERE catalog_name = 'heapmap'"))
                .contains("users\tPoints by user", "extent\tAll parks");
        assertThat(rows(metadata.getColumns("heapmap", "default", "%", "%"), "COLUMN_NAME", "TYPE_NAME", "REMARKS"))
                .contains("key\tvarchar\tA login", "x1\tdouble\tWest");
        assertThat(rows(metadata.getColumns("heapmap", "default", "parks", "%"), "REMARKS"))
                .hasSize(10)
                .doesNotContain("null", "");
    }

    @Test
    void brokenTablesDoNotBreakTheListing() throws IOException, SQLException {
        Path lost =
                SampleData.writeTo(workspace.data().directory().resolve("lost")).directory();
        workspace.run("CALL system.register_table('default', 'lost', 'file:///srv/data/lost/users')");
        MoreFiles.deleteRecursively(lost, RecursiveDeleteOption.ALLOW_INSECURE);
        Path damaged = Files.writeString(cluster.metadata().resolve("default/damaged.json"), "{\"version\": 1, \"ta");
        try {
            DatabaseMetaData metadata = connection.getMetaData();
            assertThat(rows(metadata.getTables("heapmap", null, "%", null), "TABLE_NAME"))
                    .contains("parks", "users", "extent", "lost");
            assertThat(rows(metadata.getColumns("heapmap", null, "%", "%"), "TABLE_NAME", "COLUMN_NAME"))
                    .contains("parks\tgeometry", "users\tkey", "extent\tx1", "lost\tkey");
            assertThat(workspace.run("SHOW TABLES")).contains("parks", "users", "extent", "lost");

            assertThatThrownBy(() -> workspace.run("SELECT * FROM lost")).hasMessageContaining(lost.toString());
            assertThatThrownBy(() -> workspace.run("SELECT * FROM damaged")).hasMessageContaining(damaged.toString());
        } finally {
            Files.delete(damaged);
            workspace.run("DROP TABLE lost");
        }
    }

    @Test
    void parametersArePushedDown() throws IOException, SQLException {
        Path parks = workspace.data().directory().resolve("parks");
        Path users = workspace.data().directory().resolve("users");

        assertThat(bytesRead(window(connection, new Envelope(4, 5, 48, 49))))
                .isEqualTo(Files.size(parks.resolve("part-00004")));
        // The first lookup reads the indexes and filters.
        bytesRead(lookup(connection, 1));
        assertThat(bytesRead(lookup(connection, 42))).isBetween(1L, Files.size(users.resolve("part-r-00000/data")) / 4);
    }

    @Test
    void viewOffersTheRectangleAsColumns() throws SQLException {
        try (PreparedStatement select = connection.prepareStatement("SELECT * FROM extent")) {
            assertThat(rows(select.executeQuery(), "x1", "y1", "x2", "y2", "record_count"))
                    .containsExactly(row(Answers.corners(Park.extent(Park.ALL)), 600));
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void twentyClientsGetRightAnswersAndLeaveNothingOpen() throws Exception {
        CyclicBarrier together = new CyclicBarrier(CLIENTS);
        List<Callable<Void>> clients = IntStream.range(0, CLIENTS)
                .<Callable<Void>>mapToObj(number -> () -> {
                    together.await();
                    client(number);
                    return null;
                })
                .toList();
        try (ExecutorService threads = Executors.newFixedThreadPool(CLIENTS)) {
            for (Future<Void> client : threads.invokeAll(clients)) {
                client.get();
            }
        }

        for (long pid : cluster.server().pids()) {
            ServerProcess node = new ServerProcess(pid);
            // A task that a LIMIT has cut short is closed after its query has ended.
            Await.until(
                    "data files are closed",
                    () -> node.filesOpenBelow(cluster.data()).isEmpty());
            assertThat(node.filesOpenBelow(cluster.metadata())).isEmpty();
            // Trino names its pools, so one with the JDK's default name is the plugin's.
            assertThat(node.threads())
                    .noneMatch(thread -> thread.contains("io.heapmap") || thread.startsWith("\"pool-"));
        }
    }

    private static void client(int number) throws SQLException {
        Random random = new Random(number);
        Envelope window = new Envelope(Park.ALL.get(random.nextInt(600)).bounds());
        window.expandBy(1 + random.nextInt(4));
        int user = random.nextInt(SampleData.USERS);
        try (Connection own = cluster.server().connect();
                PreparedStatement parks = window(own, window);
                PreparedStatement points = lookup(own, user);
                PreparedStatement some = own.prepareStatement("SELECT key FROM users LIMIT 3");
                PreparedStatement refresh = own.prepareStatement("CALL system.refresh_master('default', 'parks')")) {
            if (number % 10 == 0) {
                refresh.execute();
            }
            assertThat(rows(parks.executeQuery(), "id"))
                    .isEqualTo(Park.meeting(window).stream()
                            .map(park -> row(park.id()))
                            .toList());
            assertThat(rows(points.executeQuery(), "value")).containsExactly(row(Park.points(user)));
            assertThat(rows(some.executeQuery(), "key")).hasSize(3);
        }
    }

    private static PreparedStatement window(Connection connection, Envelope window) throws SQLException {
        PreparedStatement select = connection.prepareStatement(WINDOW);
        select.setDouble(1, window.getMinX());
        select.setDouble(2, window.getMinY());
        select.setDouble(3, window.getMaxX());
        select.setDouble(4, window.getMaxY());
        return select;
    }

    private static PreparedStatement lookup(Connection connection, int user) throws SQLException {
        PreparedStatement select = connection.prepareStatement(LOOKUP);
        select.setString(1, "user-%05d".formatted(user));
        return select;
    }

    /** As Trino counts them. */
    private static long bytesRead(PreparedStatement select) throws SQLException {
        try (select) {
            ResultSet result = select.executeQuery();
            assertThat(rows(result)).isNotEmpty();
            return result.unwrap(TrinoResultSet.class).getStats().getPhysicalInputBytes();
        }
    }
}
