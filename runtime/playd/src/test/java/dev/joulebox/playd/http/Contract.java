package dev.joulebox.playd.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.joulebox.playd.api.ClientJson;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.http.HttpResponse;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Holds exchanges to the OpenAPI document. Here a field that the document lacks is an error. */
final class Contract {
    static final JsonNode DOCUMENT = read();

    private static final Set<Integer> OF_ANY_ROUTE = Set.of(400, 401, 429, 431, 500, 503);
    private static final Map<JsonNode, Schema> SCHEMAS = new ConcurrentHashMap<>();

    private Contract() {}

    /** Returns the id of the operation. */
    static String check(HttpResponse<byte[]> response, byte[] sent) {
        JsonNode operation =
                operation(response.request().method(), response.uri().getPath());
        String status = String.valueOf(response.statusCode());
        JsonNode responses = operation.path("responses");
        boolean general = !responses.has(status) && OF_ANY_ROUTE.contains(response.statusCode());
        JsonNode declared = resolve(responses.path(general ? "default" : status));
        assertThat(declared.isObject())
                .as("%s is documented for %s", status, response.request())
                .isTrue();
        declared.path("headers").properties().stream()
                .filter(header -> header.getValue().path("required").asBoolean())
                .forEach(header -> assertThat(response.headers().firstValue(header.getKey()))
                        .isPresent());
        JsonNode request = operation.at("/requestBody/content/application~1json/schema");
        if (response.statusCode() < 300 && request.isObject()) {
            validate(request, ClientJson.parse(sent));
        }
        if (declared.has("content")) {
            checkBody(declared.get("content"), response);
        } else {
            assertThat(response.body()).isEmpty();
        }
        return operation.path("operationId").asText();
    }

    static void validate(JsonNode schema, JsonNode value) {
        assertThat(SCHEMAS.computeIfAbsent(schema, Contract::compile).validate(value))
                .as("%s", value)
                .isEmpty();
    }

    static JsonNode resolve(JsonNode node) {
        return node.has("$ref") ? DOCUMENT.requiredAt(node.get("$ref").asText().substring(1)) : node;
    }

    private static void checkBody(JsonNode content, HttpResponse<byte[]> response) {
        String type =
                response.headers().firstValue("Content-Type").orElseThrow().replaceFirst(";.*", "");
        JsonNode schema = content.required(type).path("schema");
        if (type.equals("application/json")) {
            validate(schema, ClientJson.parse(response.body()));
        } else if (type.equals("application/x-ndjson")) {
            new String(response.body(), UTF_8)
                    .lines()
                    .forEach(line -> validate(schema, ClientJson.parse(line.getBytes(UTF_8))));
        }
    }

    private static JsonNode operation(String method, String path) {
        return DOCUMENT.get("paths").properties().stream()
                .filter(entry -> path.matches(entry.getKey().replaceAll("\\{\\w+}", "[^/]+")))
                .findFirst()
                .orElseThrow()
                .getValue()
                .required(method.toLowerCase(Locale.ROOT));
    }

    private static Schema compile(JsonNode schema) {
        ObjectNode whole = schema.deepCopy();
        whole.set("components", DOCUMENT.get("components").deepCopy());
        close(whole);
        Schema compiled = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(whole);
        compiled.initializeValidators();
        return compiled;
    }

    private static void close(JsonNode node) {
        node.forEach(Contract::close);
        if (node instanceof ObjectNode object && object.has("properties")) {
            object.put("additionalProperties", false);
        }
    }

    private static JsonNode read() {
        try (InputStream in = Routes.class.getResourceAsStream("openapi.yaml")) {
            return new YAMLMapper().readTree(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
