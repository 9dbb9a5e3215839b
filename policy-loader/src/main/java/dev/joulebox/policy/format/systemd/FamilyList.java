package dev.joulebox.policy.format.systemd;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What {@code RestrictAddressFamilies=} comes to, after {@code config_parse_address_families}. */
record FamilyList(boolean allowList, Set<Integer> families) {
    static final String KEY = "RestrictAddressFamilies";

    /** In the order of the kernel's numbers, from 1. */
    private static final List<String> NAMES = List.of("""
            UNIX INET AX25 IPX APPLETALK NETROM BRIDGE ATMPVC X25 INET6 ROSE DECNET NETBEUI SECURITY KEY NETLINK PACKET \
            ASH ECONET ATMSVC RDS SNA IRDA PPPOX WANPIPE LLC IB MPLS CAN TIPC BLUETOOTH IUCV RXRPC ISDN PHONET \
            IEEE802154 CAIF ALG NFC VSOCK KCM QIPCRTR SMC XDP MCTP""".split(" ", -1));

    static final int LAST = NAMES.size();

    private static final Map<String, String> ALIASES = Map.of("LOCAL", "UNIX", "FILE", "UNIX", "ROUTE", "NETLINK");

    /** systemd takes the names from the C library that it is built with, which before these releases may lack them. */
    private static final Map<String, SystemdRelease> SURE_SINCE =
            Map.of("AF_XDP", SystemdRelease.V247, "AF_MCTP", SystemdRelease.V257);

    static FamilyList of(UnitSettings settings) {
        boolean allowList = false;
        boolean begun = false;
        Set<Integer> families = new HashSet<>();
        for (UnitLine line : settings.sinceReset(KEY)) {
            // Before 249 this is an unknown family: as a first line it leaves an empty allow list all the same.
            if (line.value().equals("none") && (!begun || settings.release.since(SystemdRelease.V252))) {
                families.clear();
                allowList = true;
                begun = !settings.release.since(SystemdRelease.V252);
                continue;
            }
            allowList = begun ? allowList : !line.inverted();
            begun = true;
            for (String word : settings.words(line, true)) {
                String name = word.toUpperCase(Locale.ROOT);
                Optional<Integer> family = number(name);
                if (family.isEmpty()) {
                    settings.ignoreWord(line, word, "address family");
                    if (settings.release.since(SystemdRelease.V262)) {
                        settings.ignore(line, "the rest of the line after an unknown address family");
                        break;
                    }
                } else if (line.inverted() == allowList) {
                    families.remove(family.get());
                } else if (allowList || settings.release.since(SURE_SINCE.getOrDefault(name, SystemdRelease.V239))) {
                    families.add(family.get());
                }
            }
        }
        return new FamilyList(allowList, families);
    }

    private static Optional<Integer> number(String name) {
        String bare = name.replaceFirst("^AF_", "");
        return Optional.of(NAMES.indexOf(ALIASES.getOrDefault(bare, bare)) + 1)
                .filter(number -> number > 0 && name.startsWith("AF_"));
    }

    boolean restricts() {
        return allowList || !families.isEmpty();
    }

    boolean allows(int family) {
        return families.contains(family) == allowList;
    }

    boolean allows(String name) {
        return allows(number(name).orElseThrow());
    }
}
