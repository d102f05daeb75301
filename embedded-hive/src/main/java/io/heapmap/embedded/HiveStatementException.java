package io.heapmap.embedded;

/** A statement failed. The message is Hive's own, and holds a failed task's stack trace. */
public final class HiveStatementException extends RuntimeException {
    HiveStatementException(String message, Throwable cause) {
        super(message, cause);
    }
}
