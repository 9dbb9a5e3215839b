package dev.joulebox.policy.document;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.PolicyException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A value of a JSON, YAML or TOML document. Each accessor checks the type, and fails with the value's place. */
public record Node(ParsedFile document, Step step, JsonNode value) {
    /** The way to a value. It shares its parent's, so that a long list costs little. The root's key is its index. */
    record Step(@Nullable Step parent, String key) {}

    /** For the keys of one object that has a dozen, and for the warnings about those that are ignored. */
    private static final int MAX_KEYS = 1000;

    /** Turns a value into a part of the model. */
    public interface Reader<T> {
        T read(Node node) throws PolicyException;
    }

    /** Values are equal by their place, which is cheap to compare however much they hold. */
    @Override
    public boolean equals(Object other) {
        return other instanceof Node that && document.equals(that.document) && step.equals(that.step);
    }

    @Override
    public int hashCode() {
        return step.hashCode();
    }

    public String place() {
        return document.place(step);
    }

    /** From 1; for a member, that of its key. */
    public int line() {
        return Math.max(1, document.line(step));
    }

    /** Its YAML tag, such as {@code reset} for {@code !reset}; empty if it has none. */
    public String tag() {
        return document.tag(step);
    }

    /** Whether it is what YAML makes of a document with nothing in it. */
    public boolean isBlank() {
        return value.isNull() || (value.isTextual() && value.textValue().isEmpty());
    }

    public PolicyException error(String cause) {
        return new PolicyException(place() + ": " + cause);
    }

    public List<String> keys() throws PolicyException {
        expect(value.isObject(), "an object");
        List<String> keys = new ArrayList<>();
        value.fieldNames().forEachRemaining(keys::add);
        return keys;
    }

    /** Refuses any other key, since a misspelt restriction must not pass for an absent one. */
    public Node only(String... known) throws PolicyException {
        for (String key : keys()) {
            if (!List.of(known).contains(key)) {
                throw child(key).error("unknown key; the keys here are " + String.join(", ", known));
            }
        }
        return this;
    }

    public Node child(String key) {
        return new Node(document, new Step(step, key), value.path(key));
    }

    /** The member, unless it is absent or null. */
    public Optional<Node> find(String key) throws PolicyException {
        expect(value.isObject(), "an object");
        return value.hasNonNull(key) ? Optional.of(child(key)) : Optional.empty();
    }

    public Node get(String key) throws PolicyException {
        return find(key).orElseThrow(() -> error("'" + key + "' is missing"));
    }

    /**
     * This object as Go's JSON decoder sees it, and so as container engines do: keys match in any letter case, and other
     * keys are ignored, which is worth a warning.
     */
    public Node lenient(List<String> warnings, String... known) throws PolicyException {
        return match(
                ignored -> {
                    if (warnings.size() < MAX_KEYS) {
                        warnings.add(ignored.place() + ": the runtime ignores this key");
                    }
                },
                known);
    }

    private Node match(Consumer<Node> ignored, String... known) throws PolicyException {
        if (value.isObject() && value.size() > MAX_KEYS) {
            throw error("the object has more than " + MAX_KEYS + " keys, which is the limit");
        }
        ObjectNode seen = JsonNodeFactory.instance.objectNode();
        for (String key : keys()) {
            Optional<String> match =
                    Arrays.stream(known).filter(name -> folds(key, name)).findFirst();
            if (match.isEmpty()) {
                ignored.accept(child(key));
            } else if (seen.replace(match.get(), value.get(key)) != null) {
                throw child(key).error("repeats '" + match.get() + "' in another letter case");
            }
        }
        return new Node(document, step, seen);
    }

    /** As {@link #lenient}, for an object of which only some keys matter here. */
    public Node pick(String... wanted) throws PolicyException {
        return match(ignored -> {}, wanted);
    }

    /** Java takes Turkish dotted and dotless letters for an i, and Go does not. */
    private static boolean folds(String key, String name) {
        return key.equalsIgnoreCase(name) && key.indexOf('\u0130') < 0 && key.indexOf('\u0131') < 0;
    }

    /** A key at or beneath this value that is one of these in another letter case, which an exact reader ignores. */
    public Optional<Node> miscased(Set<String> known) {
        for (Map.Entry<String, JsonNode> member : value.properties()) {
            String key = member.getKey();
            Optional<Node> found = known.contains(key)
                    ? child(key).miscased(known)
                    : Optional.of(child(key)).filter(node -> known.stream().anyMatch(name -> folds(key, name)));
            if (found.isPresent()) {
                return found;
            }
        }
        return IntStream.range(0, value.isArray() ? value.size() : 0)
                .mapToObj(i -> item(i).miscased(known))
                .flatMap(Optional::stream)
                .findFirst();
    }

    public Node without(String... keys) {
        ObjectNode rest = JsonNodeFactory.instance.objectNode();
        value.properties().forEach(member -> rest.set(member.getKey(), member.getValue()));
        return new Node(document, step, rest.remove(List.of(keys)));
    }

    private Node item(int index) {
        return new Node(document, new Step(step, String.valueOf(index)), value.get(index));
    }

    /** This list, unless it is longer than the limit. */
    public Node atMost(int limit) throws PolicyException {
        if (value.size() > limit) {
            throw error("the list has more than " + limit + " items, which is the limit");
        }
        return this;
    }

    public <T> Optional<T> optional(String key, Reader<T> reader) throws PolicyException {
        Optional<Node> member = find(key);
        return member.isPresent() ? Optional.of(reader.read(member.get())) : Optional.empty();
    }

    public <T> List<T> list(Reader<T> reader) throws PolicyException {
        expect(value.isArray(), "a list");
        List<T> items = new ArrayList<>();
        for (int i = 0; i < value.size(); i++) {
            items.add(reader.read(item(i)));
        }
        return items;
    }

    /** The items of a member; none if it is absent. */
    public <T> List<T> list(String key, Reader<T> reader) throws PolicyException {
        return optional(key, member -> member.list(reader)).orElse(List.of());
    }

    public String text() throws PolicyException {
        expect(value.isTextual(), "a string");
        return value.textValue();
    }

    public boolean bool() throws PolicyException {
        expect(value.isBoolean(), "true or false");
        return value.booleanValue();
    }

    public long number(long min, long max) throws PolicyException {
        expect(
                value.isIntegralNumber()
                        && value.canConvertToLong()
                        && value.longValue() >= min
                        && value.longValue() <= max,
                "a whole number from " + min + " to " + max);
        return value.longValue();
    }

    public int integer(int min, int max) throws PolicyException {
        return (int) number(min, max);
    }

    public long unsigned64() throws PolicyException {
        BigInteger number = value.bigIntegerValue();
        expect(
                value.isIntegralNumber() && number.signum() >= 0 && number.bitLength() <= Long.SIZE,
                "a whole number from 0 to 18446744073709551615");
        return number.longValue();
    }

    /** The choice that prints as this string, in any letter case. */
    public <T> T oneOf(Collection<T> choices) throws PolicyException {
        String text = text();
        return choices.stream()
                .filter(choice -> choice.toString().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> error(Text.quote(text) + " is not one of " + choices));
    }

    public <T> T named(String what, Function<String, Optional<T>> lookup) throws PolicyException {
        String text = text();
        return lookup.apply(text).orElseThrow(() -> error(Text.quote(text) + " is not " + what));
    }

    private void expect(boolean holds, String what) throws PolicyException {
        if (!holds) {
            String found = value.isArray() ? "a list" : value.isObject() ? "an object" : Text.quote(value.asText());
            throw error("expected " + what + ", found " + (value.isTextual() ? "the string " : "") + found);
        }
    }
}
