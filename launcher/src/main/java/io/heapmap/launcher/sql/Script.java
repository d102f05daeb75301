package io.heapmap.launcher.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import io.heapmap.launcher.LauncherException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** SQL text, and the name by which errors refer to it. */
public record Script(String name, String text) {
    private static final Pattern LEADING_COMMENTS = Pattern.compile("(?:\\s+|--[^\\n]*|/\\*.*?\\*/)*+", Pattern.DOTALL);

    /** One statement, with the comments that stand before it. */
    public record Statement(String scriptName, int line, String comment, String sql) {
        /** Runs this statement, and says where it stands if it fails. */
        public void run(Session session, ResultSink results) throws IOException {
            try {
                session.execute(sql, results);
            } catch (SQLException e) {
                throw new LauncherException(
                        "%s, statement at line %d: %s".formatted(scriptName, line, e.getMessage()), e);
            }
        }
    }

    public Script {
        text = CharMatcher.is('\uFEFF').trimLeadingFrom(text).replace("\r\n", "\n");
    }

    public static Script read(Path file) throws IOException {
        if (!Files.exists(file) || Files.isDirectory(file)) {
            throw new LauncherException(file + " is not a file");
        }
        return decode(file.toString(), Files.readAllBytes(file));
    }

    public static Script decode(String name, byte[] bytes) {
        try {
            return new Script(
                    name, UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
        } catch (CharacterCodingException e) {
            throw new LauncherException(name + " is not UTF-8 text; save it as UTF-8", e);
        }
    }

    /** The last statement needs no semicolon. */
    public List<Statement> statements(Engine engine) {
        List<Statement> statements = new ArrayList<>();
        int position = 0;
        int line = 1;
        for (String piece : engine.split(text)) {
            int commentLength = commentLength(piece);
            int start = text.indexOf(piece, position) + commentLength;
            line += lineEnds(text.substring(position, start));
            String sql = piece.substring(commentLength);
            if (!sql.isEmpty()) {
                statements.add(new Statement(name, line, piece.substring(0, commentLength), sql));
            }
            line += lineEnds(sql);
            position = start + sql.length();
        }
        return statements;
    }

    /** False while a statement still lacks its semicolon. */
    public boolean isComplete(Engine engine) {
        String rest = engine.split(text).getLast();
        return commentLength(rest) == rest.length();
    }

    public void run(Session session, ResultSink results) throws IOException {
        for (Statement statement : statements(session.engine())) {
            statement.run(session, results);
        }
    }

    private static int commentLength(String piece) {
        Matcher comments = LEADING_COMMENTS.matcher(piece);
        return comments.lookingAt() ? comments.end() : 0;
    }

    private static int lineEnds(String text) {
        return CharMatcher.is('\n').countIn(text);
    }
}
