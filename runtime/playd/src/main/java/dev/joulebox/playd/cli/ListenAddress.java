package dev.joulebox.playd.cli;

import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads {@code --listen}. An address without a host is loopback: any other must be named. */
final class ListenAddress implements ITypeConverter<InetSocketAddress> {
    static final String DEFAULT = "127.0.0.1:7470";

    private static final Pattern FORM = Pattern.compile("(?:http://)?(?:(\\[[^\\]]+]|[^:/\\[]+)?:)?(\\d{1,5})/?");

    @Override
    public InetSocketAddress convert(String text) {
        Matcher form = FORM.matcher(text.strip());
        if (!form.matches() || Integer.parseInt(form.group(2)) > 65_535) {
            throw new TypeConversionException(
                    "'" + text + "' is not an address such as " + DEFAULT + ", [::1]:7470 or 7470");
        }
        String host = Objects.requireNonNullElse(form.group(1), "127.0.0.1");
        InetSocketAddress address = new InetSocketAddress(host, Integer.parseInt(form.group(2)));
        if (address.isUnresolved()) {
            throw new TypeConversionException("cannot find the host '" + host + "'");
        }
        return address;
    }
}
