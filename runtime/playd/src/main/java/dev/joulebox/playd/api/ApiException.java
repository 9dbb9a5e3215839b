package dev.joulebox.playd.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.stream.Stream;

/** A request that was not carried out. The message is for the client. */
public final class ApiException extends RuntimeException {
    private final ProblemDetail problem;

    ApiException(ProblemDetail problem, String message) {
        super(message, null, false, false);
        this.problem = problem;
    }

    /** The reverse of {@link #toJson}. */
    public static ApiException of(JsonNode json) {
        return Stream.of(ProblemDetail.values())
                .filter(problem -> problem.code().equals(json.at("/error/code").asText()))
                .findFirst()
                .orElse(ProblemDetail.INTERNAL)
                .because(json.at("/error/message").asText("the answer is not one of playd's"));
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
