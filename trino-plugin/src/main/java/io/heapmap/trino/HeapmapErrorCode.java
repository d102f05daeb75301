package io.heapmap.trino;

import io.trino.spi.ErrorCode;
import io.trino.spi.ErrorCodeSupplier;
import io.trino.spi.ErrorType;

/** The connector's own error codes. Their numbers go by position, so new ones are added at the end. */
public enum HeapmapErrorCode implements ErrorCodeSupplier {
    HEAPMAP_INVALID_REQUEST(ErrorType.USER_ERROR),
    HEAPMAP_BAD_DATA(ErrorType.EXTERNAL),
    HEAPMAP_CONCURRENT_CHANGE(ErrorType.EXTERNAL),
    HEAPMAP_FILESYSTEM_ERROR(ErrorType.EXTERNAL);

    private static final int FIRST_CODE = 0x4850_0000;

    private final ErrorType type;

    HeapmapErrorCode(ErrorType type) {
        this.type = type;
    }

    @Override
    public ErrorCode toErrorCode() {
        return new ErrorCode(FIRST_CODE + ordinal(), name(), type);
    }
}
