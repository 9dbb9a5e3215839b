package dev.joulebox.policy.format.systemd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.engine.PolicyDiff;
import dev.joulebox.policy.format.Origin;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each line that is offered does, once pasted, what it is offered for. */
class UnitMendsTest extends UnitFixture {
    private static Origin origin(Path unit) throws Exception {
        return read(unit, 0).policies().get(0).origin();
    }

    private static Origin.Trap trap(Path unit, String kind) throws Exception {
        return origin(unit).traps().stream()
                .filter(trap -> trap.kind().equals(kind))
                .findFirst()
                .orElseThrow();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            deny-list-first | 4 | SystemCallFilter=~@privileged & SystemCallFilter=@system-service | x86_64 setuid
            allowed-again | 5 | SystemCallFilter=@aio & SystemCallFilter=~@keyring & SystemCallFilter=@system-service | x86_64 keyctl
            compat-abi | 3 | RestrictAddressFamilies=AF_UNIX | i386 socket 38
            compat-abi | 3 | RestrictAddressFamilies=AF_UNIX & SystemCallArchitectures=x86 | i386 socket 38
            compat-abi | 4 | SystemCallFilter=@system-service & SystemCallFilter=~socket | i386 socketcall 1
            family-deny-list | 3 | RestrictAddressFamilies=~AF_ALG | x86_64 socket 0x100000026
            io-uring | 4 | SystemCallFilter=@system-service & SystemCallFilter=~socket | x86_64 io_uring_setup
            full-privileges | 4 | SystemCallFilter=~bpf & ExecStop=-+/bin/a ; /bin/b | x86_64 bpf
            start-only | 4 | SystemCallFilter=~bpf & PermissionsStartOnly=yes & ExecStop=/bin/a | x86_64 bpf
            stays-root | 5 | User=web & NoNewPrivileges=yes & ExecStop=!/bin/a |
            regains-capabilities | 3 | User=web |
            regains-capabilities | 3 | User=web & NoNewPrivileges=yes & AmbientCapabilities=CAP_NET_RAW |
            socket-streams | 3 | RestrictAddressFamilies=none |
            """)
    void aMendAtTheEndClearsItsTrap(String kind, int line, String settings, String call) throws Exception {
        Path unit = unit(settings);
        Bundle before = bundle(unit, 252);
        Origin.Trap trap = trap(unit, kind);
        assertThat(trap.place()).isEqualTo(new Origin.Place(unit, line));

        Bundle after = bundle(unit(settings + " & " + trap.mend()), 252);
        assertThat(origin(unit).traps()).extracting(Origin.Trap::kind).doesNotContain(kind);
        assertThat(after).isNotEqualTo(before);
        if (call != null) {
            assertThat(List.of(runs(before, call), runs(after, call))).containsExactly(true, false);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tilde-inside | SystemCallFilter=@system-service ~@keyring @aio | x86_64 keyctl
            tilde-inside | SystemCallFilter=~@mount ~@keyring | x86_64 keyctl
            wrong-section | [Install] & SystemCallFilter=~bpf | x86_64 bpf
            misspelt-setting | systemcallfilter=~bpf | x86_64 bpf
            comment-in-value | RestrictNamespaces=yes # no containers | x86_64 setns
            """)
    void aMendInPlaceOfItsLineClearsItsTrap(String kind, String settings, String call) throws Exception {
        Path unit = unit(settings);
        assertThat(runs(bundle(unit, 0), call)).isTrue();
        assertThat(runs(bundle(unit(trap(unit, kind).mend()), 0), call)).isFalse();
        assertThat(origin(unit).traps()).isEmpty();
    }

    @Test
    void aSoundUnitHasNoTrap() throws Exception {
        Path unit = unit("User=web & NoNewPrivileges=yes & CapabilityBoundingSet= & SystemCallArchitectures=native"
                + " & RestrictAddressFamilies=AF_UNIX & SystemCallFilter=@system-service"
                + " & SystemCallFilter=~@privileged @aio & SystemCallFilter=chown");
        assertThat(origin(unit).traps()).isEmpty();
        assertThat(origin(unit).place()).contains(new Origin.Place(unit, 1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Type=simple",
                "SystemCallFilter=@system-service",
                "SystemCallFilter=@system-service & SystemCallErrorNumber=EPERM",
                "SystemCallFilter=~@mount & CapabilityBoundingSet=~CAP_SYS_MODULE",
                "User=web & NoNewPrivileges=yes",
                "CapabilityBoundingSet=CAP_BPF CAP_NET_RAW CAP_KILL"
            })
    void aPastedPhraseHasItsEffectAndWidensNothing(String settings) throws Exception {
        Path unit = unit(settings);
        Origin.Phrases phrases = origin(unit).phrases();
        Bundle before = bundle(unit, 0);

        List<String> calls = List.of("keyctl", "io_uring_setup", "socketpair");
        Bundle denied =
                bundle(unit(settings + " & " + phrases.deny(calls).orElseThrow().text()), 0);
        for (Abi abi : Abi.values()) {
            assertThat(calls).noneMatch(call -> runs(denied, abi + " " + call));
        }
        assertThat(runs(denied, "i386 socketcall 8")).isFalse();
        assertThat(runs(denied, "x86_64 read")).isTrue();
        assertThat(PolicyDiff.of(before, denied).widenings()).isEmpty();

        for (Capability capability : List.of(Capability.NET_RAW, Capability.BPF)) {
            Bundle dropped = bundle(
                    unit(settings + " & "
                            + phrases.drop(capability).orElseThrow().text()),
                    0);
            assertThat(dropped).isEqualTo(before.without(Set.of(capability)));
        }
    }

    @Test
    void offersNothingThatWouldNotWork() throws Exception {
        Origin.Phrases plain = origin(unit("Type=simple")).phrases();
        assertThat(List.of("write", "uretprobe", "open_tree_attr"))
                .allMatch(call -> plain.deny(List.of(call)).isEmpty());
        Origin.Phrases exempt = origin(unit("ExecStartPre=+/bin/true")).phrases();
        assertThat(exempt.deny(List.of("bpf"))).isEmpty();
        assertThat(exempt.drop(Capability.NET_RAW)).isEmpty();
    }

    @Test
    void aPasteGoesAfterTheLastDropIn() throws Exception {
        write("web.service.d/50-site.conf", "[Service]\nSystemCallFilter=\n");
        assertThat(origin(unit("Type=simple"))
                        .phrases()
                        .deny(List.of("bpf"))
                        .orElseThrow()
                        .where())
                .isEqualTo("under [Service], in a drop-in of web.service whose name sorts after 50-site.conf");
    }
}
