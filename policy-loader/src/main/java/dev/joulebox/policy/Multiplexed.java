package dev.joulebox.policy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A call that i386 can also make through {@code socketcall} or {@code ipc}, with its arguments out of a filter's sight. */
public record Multiplexed(String syscall, String multiplexer, int selector) {
    public static final List<Multiplexed> ALL = all();

    /** The calls, and the multiplexers that lead to one of them, sorted. */
    public static List<String> withMultiplexers(List<String> syscalls) {
        return Stream.concat(
                        syscalls.stream(),
                        ALL.stream()
                                .filter(call -> syscalls.contains(call.syscall))
                                .map(Multiplexed::multiplexer))
                .distinct()
                .sorted()
                .toList();
    }

    private static List<Multiplexed> all() {
        List<Multiplexed> all = new ArrayList<>();
        add(
                all,
                "socketcall",
                1,
                "socket",
                "bind",
                "connect",
                "listen",
                "accept",
                "getsockname",
                "getpeername",
                "socketpair",
                "send",
                "recv");
        add(
                all,
                "socketcall",
                11,
                "sendto",
                "recvfrom",
                "shutdown",
                "setsockopt",
                "getsockopt",
                "sendmsg",
                "recvmsg",
                "accept4",
                "recvmmsg",
                "sendmmsg");
        add(all, "ipc", 1, "semop", "semget", "semctl", "semtimedop");
        add(all, "ipc", 11, "msgsnd", "msgrcv", "msgget", "msgctl");
        add(all, "ipc", 21, "shmat", "shmdt", "shmget", "shmctl");
        return List.copyOf(all);
    }

    private static void add(List<Multiplexed> all, String multiplexer, int first, String... syscalls) {
        for (int i = 0; i < syscalls.length; i++) {
            all.add(new Multiplexed(syscalls[i], multiplexer, first + i));
        }
    }
}
