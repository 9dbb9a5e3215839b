package dev.joulebox.policy;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One step in building a process's file tree. A later mount covers an earlier one.
 *
 * @param type a filesystem type, {@code bind} or {@code symlink}
 * @param content a symbolic name for files that come from elsewhere, which a launch resolves to a host path. A {@code
 *     tmpfs} without one starts empty; what any other mount holds is not known
 * @param source the host path of one run; no part of the policy's revision
 * @param link where a {@code symlink} points
 * @param options the filesystem's own options, as {@code mount -o} takes them
 */
public record Mount(
        String target,
        String type,
        Optional<String> content,
        Optional<String> source,
        Optional<String> link,
        Set<Flag> flags,
        Optional<String> options) {
    public static final String BIND = "bind";
    public static final String SYMLINK = "symlink";
    public static final String TMPFS = "tmpfs";

    /** The content of every mount of a live process. */
    public static final String EXISTING = "existing files";

    private static final String DEVICE = "device:";

    /** A restriction on a mount. It prints as its name in a bundle. */
    public enum Flag {
        NODEV,
        NOEXEC,
        /** Of a bind alone: the launcher refuses it if it is on or over a pseudo-filesystem, such as sysfs. */
        NOPSEUDO,
        NOSUID,
        /** Of a bind alone: a container's runtime fills it itself, so it holds no pseudo-filesystem. */
        ORDINARY,
        RO;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Mount {
        flags = Sets.sorted(flags);
        if (type.equals(SYMLINK) != link.isPresent()) {
            throw new IllegalArgumentException("a mount has a link if and only if its type is symlink");
        }
    }

    /** A new filesystem, such as {@code tmpfs} or {@code proc}. */
    public static Mount of(String target, String type, Flag... flags) {
        return new Mount(
                target, type, Optional.empty(), Optional.empty(), Optional.empty(), Set.of(flags), Optional.empty());
    }

    public static Mount bind(String target, String content, Flag... flags) {
        return of(target, BIND, flags).withContent(content);
    }

    /** One device node, by its usual path: its content is {@code device:/dev/null}, and it holds nothing else. */
    public static Mount device(String target, String usualPath, Flag... flags) {
        return bind(target, DEVICE + usualPath, flags);
    }

    /** The usual path of the one device node that this mount is, if it is one. */
    public Optional<String> device() {
        return content.filter(name -> name.startsWith(DEVICE)).map(name -> name.substring(DEVICE.length()));
    }

    public static Mount symlink(String target, String link) {
        return new Mount(
                target, SYMLINK, Optional.empty(), Optional.empty(), Optional.of(link), Set.of(), Optional.empty());
    }

    public Mount withContent(String name) {
        return new Mount(target, type, Optional.of(name), source, link, flags, options);
    }

    public Mount withoutSource() {
        return new Mount(target, type, content, Optional.empty(), link, flags, options);
    }

    public Mount withFlags(Set<Flag> value) {
        return new Mount(target, type, content, source, link, value, options);
    }

    public Mount without(Flag flag) {
        return withFlags(flags.stream().filter(other -> other != flag).collect(Collectors.toSet()));
    }

    /** Whether it shows the host's files, which may be of any filesystem type that its flags allow. */
    public boolean bindsFiles() {
        return type.equals(BIND) && device().isEmpty();
    }

    public boolean holdsNoPseudo() {
        return flags.contains(Flag.NOPSEUDO) || flags.contains(Flag.ORDINARY);
    }

    public Mount withOptions(String value) {
        return new Mount(target, type, content, source, link, flags, Optional.of(value));
    }
}
