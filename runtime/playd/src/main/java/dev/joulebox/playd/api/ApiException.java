package dev.joulebox.playd.api;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** A request that was not carried out. The message is for the client. */
public final class ApiException extends RuntimeException {
    private final ProblemDetail problem;

    ApiException(ProblemDetail problem, String message) {
        super(message, null, false, false);
        this.problem = problem;
    }

    public ProblemDetail problem() {
        return problem;
    }

    public ObjectNode toJson() {
        ObjectNode json = ClientJson.object();
        json.putObject("error").put("code", problem.code()).put("message", getMessage());
        return json;
    }
}
