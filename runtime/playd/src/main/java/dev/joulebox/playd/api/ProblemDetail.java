package dev.joulebox.playd.api;

import dev.joulebox.plumbing.Text;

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
    /** A replica that the request needs does not answer, or its session is moving. Nothing was done. */
    UNAVAILABLE(503),
    /** A replica stopped answering, or a session began to move, during a request that may have been carried out. */
    INTERRUPTED(503),
    DISK_LIMIT(507);

    private final int status;

    ProblemDetail(int status) {
        this.status = status;
    }

    public int httpStatus() {
        return status;
    }

    /** Whether the same request may succeed a moment later. */
    public boolean isTransient() {
        return status == 429 || status == 503;
    }

    public String code() {
        return Text.word(this);
    }

    public ApiException because(String message) {
        return new ApiException(this, message);
    }
}
