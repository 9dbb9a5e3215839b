package dev.joulebox.playd.api;

import java.util.Locale;

/** The kinds of error that a client can tell apart. */
public enum ProblemDetail {
    BAD_REQUEST(400),
    UNAUTHORIZED(401),
    FORBIDDEN(403),
    NOT_FOUND(404),
    METHOD_NOT_ALLOWED(405),
    CONFLICT(409),
    TOO_LARGE(413),
    OVERLOADED(429),
    HEADERS_TOO_LARGE(431),
    INTERNAL(500),
    SHUTTING_DOWN(503),
    DISK_LIMIT(507);

    private final int status;

    ProblemDetail(int status) {
        this.status = status;
    }

    public int httpStatus() {
        return status;
    }

    public String code() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public ApiException because(String message) {
        return new ApiException(this, message);
    }
}
