package dev.joulebox.policy.format.systemd;

import dev.joulebox.policy.PolicyException;
import java.util.List;
import java.util.Optional;

/** A release whose source the model follows: 239 of RHEL 8, and Debian's 247.3, 252.39, 254.26, 257.13 and 262. */
enum SystemdRelease {
    V239(239),
    V247(247),
    V252(252),
    V254(254),
    V257(257),
    V262(262);

    static final List<SystemdRelease> ALL = List.of(values());
    static final SystemdRelease NEWEST = V262;

    final int number;

    SystemdRelease(int number) {
        this.number = number;
    }

    /**
     * Those that a version may behave as, oldest first. One between two releases counts as either. So does 239, since
     * distributions have put much of the later releases into it.
     */
    static List<SystemdRelease> standingFor(Optional<Integer> version) throws PolicyException {
        if (version.isEmpty()) {
            return ALL;
        }
        int number = version.get();
        for (int i = 1; i < ALL.size() && number >= V239.number; i++) {
            if (number <= ALL.get(i).number) {
                return ALL.subList(number == ALL.get(i).number ? i : i - 1, i + 1);
            }
        }
        throw new PolicyException("--systemd-version: " + number + " is not among the versions that we know, " + V239
                + " to " + NEWEST + "; assess the running service with --pid");
    }

    boolean since(SystemdRelease other) {
        return number >= other.number;
    }

    @Override
    public String toString() {
        return Integer.toString(number);
    }
}
