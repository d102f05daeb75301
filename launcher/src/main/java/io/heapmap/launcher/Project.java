package io.heapmap.launcher;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ResourceBundle;

/** Where things are in the checkout that this class was built in. */
public final class Project {
    private static final ResourceBundle BUILD = ResourceBundle.getBundle("heapmap-launcher");

    public static final String VERSION = BUILD.getString("version");
    public static final String TRINO_VERSION = BUILD.getString("trino");

    private Project() {}

    public static Path root() {
        try {
            // Either launcher/target/classes or the jar beside it.
            Path code = Path.of(Project.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            return code.getParent().getParent().getParent();
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** What is kept between runs, and ignored by Git. Tests move it, to leave the checkout's own tables alone. */
    public static Path state() {
        return root().resolve(System.getenv().getOrDefault("HEAPMAP_STATE", ".heapmap"));
    }

    public static Path examples() {
        return root().resolve("sql-examples");
    }

    public static Path pluginZip() {
        return built("trino-plugin/target/heapmap-trino-%s-%s.zip".formatted(TRINO_VERSION, VERSION));
    }

    public static Path prestoZip() {
        return built("presto-plugin/target/heapmap-presto-%s-%s.zip".formatted(BUILD.getString("presto"), VERSION));
    }

    public static Path hiveJar() {
        return built("hive-udf/target/dist/heapmap-hive-%s.jar".formatted(VERSION));
    }

    public static Path hiveFunctions() {
        return built("hive-udf/target/dist/functions.sql");
    }

    /** A packaged module's classes and its dependencies. */
    public static String classPath(String module) throws IOException {
        return built(module + "/target/classes")
                + File.pathSeparator
                + Files.readString(built(module + "/target/classpath.txt")).strip();
    }

    public static Path javaHome() {
        return Path.of(System.getProperty("java.home"));
    }

    static Path built(String relative) {
        Path file = root().resolve(relative);
        if (!Files.exists(file)) {
            throw new LauncherException(file + " has not been built; run ./mvnw package -Dquick -DskipTests");
        }
        return file;
    }
}
