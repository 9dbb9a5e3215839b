package dev.joulebox.policy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A descriptor that the process starts with.
 *
 * @param kind absent when it may be of any kind
 */
public record Descriptor(int fd, Optional<Kind> kind) {
    /** What is open, which decides the kernel code that a call on it enters. It prints as its name in a bundle. */
    public enum Kind {
        PIPE,
        TERMINAL,
        FILE,
        DIRECTORY,
        SOCKET,
        /** A connected Unix stream that is shut for reading, as systemd's to its journal is. Nothing arrives over it. */
        JOURNAL,
        DEVICE,
        /** The device /dev/null, and so no other. */
        NULL,
        IO_URING,
        USERFAULTFD,
        NAMESPACE,
        PIDFD,
        /** None of the kinds above: an epoll, eventfd, timerfd, BPF or perf descriptor, say. */
        OTHER;

        public static Optional<Kind> named(String name) {
            return Arrays.stream(values())
                    .filter(kind -> kind.name().equalsIgnoreCase(name))
                    .findFirst();
        }

        /** The kind that this is one case of. */
        public Optional<Kind> general() {
            return Optional.ofNullable(this == NULL ? DEVICE : this == JOURNAL ? SOCKET : null);
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static Descriptor of(int fd, Kind kind) {
        return new Descriptor(fd, Optional.of(kind));
    }

    public boolean is(Kind wanted) {
        return kind.equals(Optional.of(wanted));
    }

    /** Adds a descriptor of each kind that is not open yet, under the next number. Only kinds decide a verdict. */
    public static List<Descriptor> union(List<Descriptor> open, List<Descriptor> more) {
        List<Descriptor> all = new ArrayList<>(open);
        for (Descriptor added : more) {
            if (all.stream()
                    .noneMatch(each -> each.kind().isEmpty() || each.kind().equals(added.kind()))) {
                int next = all.stream().mapToInt(Descriptor::fd).max().orElse(-1) + 1;
                all.add(new Descriptor(next, added.kind()));
            }
        }
        return all;
    }
}
