package io.heapmap.embedded;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Path;
import java.util.List;

/**
 * Runs Hive for a parent JVM, which need not have Hive on its class path. Standard input brings one serialized string
 * per statement. Standard output answers each with an error message, or with null, the column names, each row, and null.
 */
public final class HiveWorker {
    private HiveWorker() {}

    /** The one argument is Hive's work directory. */
    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        ObjectOutputStream out = new ObjectOutputStream(new BufferedOutputStream(System.out));
        out.flush();
        System.setOut(System.err);
        ObjectInputStream in = new ObjectInputStream(System.in);
        try (EmbeddedHive hive = EmbeddedHive.start(Path.of(arguments[0]))) {
            while (true) {
                answer(hive, (String) in.readObject(), out);
                out.flush();
            }
        } catch (IOException | RuntimeException | Error e) {
            // Tez's threads would keep this JVM alive, and the parent waiting.
            e.printStackTrace();
            System.exit(1);
        }
    }

    private static void answer(EmbeddedHive hive, String statement, ObjectOutputStream out) throws IOException {
        HiveResult result;
        try {
            result = hive.execute(statement);
        } catch (HiveStatementException e) {
            out.writeObject(e.getMessage() == null ? e.getCause().toString() : e.getMessage());
            return;
        }
        out.writeObject(null);
        out.writeObject(result.columns());
        for (List<Object> row : result.rows()) {
            out.writeObject(row);
            out.reset();
        }
        out.writeObject(null);
    }
}
