package dev.joulebox.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.joulebox.policy.Abi;
import java.io.IOException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads what the launcher's {@code result.go} writes. Both are of one build, so the format has no version. */
final class ResultJson {
    static final JsonMapper MAPPER = new JsonMapper();

    private ResultJson() {}

    static Result read(byte[] json, Map<String, Long> limits) throws IOException {
        JsonNode root = MAPPER.readTree(json);
        List<String> survivors = new ArrayList<>();
        root.path("survivors").forEach(name -> survivors.add(name.asText()));
        return new Result(
                outcome(root, limits),
                Duration.of(root.path("wallMicros").asLong(), ChronoUnit.MICROS),
                Duration.of(root.path("cpuMicros").asLong(), ChronoUnit.MICROS),
                root.path("hostUid").asLong(),
                survivors);
    }

    private static Termination outcome(JsonNode root, Map<String, Long> limits) throws IOException {
        String limit = root.path("limit").asText();
        return switch (root.path("outcome").asText()) {
            case "exited" -> new Termination.Exited(root.path("status").asInt());
            case "signalled" -> new Termination.Signalled(root.path("signal").asInt());
            case "cancelled" -> new Termination.Cancelled(root.path("signal").asInt());
            case "violation" -> violation(root.path("refused"));
            case "limit" ->
                new Termination.LimitExceeded(Limit.withKey(limit).orElseThrow(), limits.getOrDefault(limit, 0L));
            case "failed" ->
                new Termination.LaunchFailed(
                        root.path("step").asText(), root.path("detail").asText());
            default -> throw new IOException("the launcher's result is not understood: " + root);
        };
    }

    private static Termination violation(JsonNode refused) {
        if (refused.isMissingNode()) {
            return new Termination.Violation(Optional.empty(), Optional.empty());
        }
        int number = refused.path("number").asInt();
        int auditArch = (int) refused.path("arch").asLong();
        boolean x32 = auditArch == Abi.X32.auditArch() && number >= Abi.X32_BIT;
        Optional<Abi> abi = Arrays.stream(Abi.values())
                .filter(candidate -> candidate.auditArch() == auditArch && (candidate == Abi.X32) == x32)
                .findFirst();
        String name = abi.flatMap(used -> used.syscallName(number)).orElse(Integer.toString(number));
        return new Termination.Violation(Optional.of(name), abi);
    }
}
