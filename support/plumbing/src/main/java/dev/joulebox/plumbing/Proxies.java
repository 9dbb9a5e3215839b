package dev.joulebox.plumbing;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Which proxy an address is reached through. A variable in lower case goes before its upper-case form.
 *
 * @param stated serves every address, whatever the variables say
 */
public record Proxies(Map<String, String> environment, Optional<HttpProxy> stated) {
    private static final Pattern IPV4 =
            Pattern.compile("(\\d{1,3})\\.(\\d{1,3})\\.(\\d{1,3})\\.(\\d{1,3})(?:/(\\d\\d?))?");

    public static Proxies of(Map<String, String> environment) {
        return new Proxies(environment, Optional.empty());
    }

    /** Empty for a direct connection. */
    public Optional<HttpProxy> to(Address address) throws FetchFailure {
        String name = address.isSecure() ? "https_proxy" : "http_proxy";
        if (stated.isPresent() || variable(name).isEmpty() || isExempt(address)) {
            return stated;
        }
        try {
            return Optional.of(HttpProxy.parse(variable(name)));
        } catch (IllegalArgumentException e) {
            throw FetchFailure.lasting(name + ": " + e.getMessage());
        }
    }

    /** The environment for a program that downloads. Programs differ in which letter case they read, so both agree. */
    public Map<String, String> exported() {
        Map<String, String> exported = new HashMap<>(environment);
        for (String name : List.of("https_proxy", "http_proxy", "no_proxy")) {
            String value = name.equals("no_proxy")
                    ? stated.isPresent() ? "" : String.join(",", exemptions())
                    : stated.map(HttpProxy::url).orElseGet(() -> canonical(variable(name)));
            for (String spelling : List.of(name, name.toUpperCase(Locale.ROOT))) {
                exported.compute(spelling, (key, old) -> value.isEmpty() ? null : value);
            }
        }
        return exported;
    }

    private static String canonical(String proxy) {
        try {
            return HttpProxy.parse(proxy).url();
        } catch (IllegalArgumentException e) {
            return proxy; // None, or a kind that the program may know, such as SOCKS.
        }
    }

    private List<String> exemptions() {
        return Arrays.stream(variable("no_proxy").toLowerCase(Locale.ROOT).split("[,\\s]+", -1))
                .filter(entry -> !entry.isEmpty())
                .map(entry -> entry.replaceFirst("^\\*?\\.", ""))
                .toList();
    }

    private boolean isExempt(Address address) {
        String host = address.uri().getHost().toLowerCase(Locale.ROOT);
        List<String> names = List.of("." + host, "." + host + ":" + address.port());
        return exemptions().stream()
                .anyMatch(entry -> entry.equals("*")
                        || host.equals("[" + entry + "]")
                        || isInNetwork(host, entry)
                        || names.stream().anyMatch(name -> name.endsWith("." + entry)));
    }

    private static boolean isInNetwork(String host, String entry) {
        Matcher address = IPV4.matcher(host);
        Matcher network = IPV4.matcher(entry);
        if (!address.matches() || !network.matches() || network.group(5) == null) {
            return false;
        }
        long differing = 0;
        for (int part = 1; part <= 4; part++) {
            differing = differing << 8 | (Long.parseLong(address.group(part)) ^ Long.parseLong(network.group(part)));
        }
        return differing >> Math.max(0, Integer.SIZE - Integer.parseInt(network.group(5))) == 0;
    }

    private String variable(String lowerCase) {
        return environment
                .getOrDefault(lowerCase, environment.getOrDefault(lowerCase.toUpperCase(Locale.ROOT), ""))
                .strip();
    }
}
