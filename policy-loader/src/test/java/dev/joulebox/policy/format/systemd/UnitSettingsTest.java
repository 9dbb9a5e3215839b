package dev.joulebox.policy.format.systemd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.engine.Change;
import dev.joulebox.policy.engine.PolicyDiff;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the recordings do not show: other releases, AArch64, and the odd corners of each setting. */
class UnitSettingsTest extends UnitFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SystemCallFilter=~@mount | 0 | x86_64 fsopen | true
            SystemCallFilter=~@mount | 247 | x86_64 fsopen | false
            SystemCallFilter=~@mount | 245 | x86_64 fsopen | true
            SystemCallFilter=~@mount | 257 | aarch64 open_tree | false
            SystemCallFilter=~@mount | 258 | aarch64 open_tree | true
            SystemCallFilter=~@mount | 262 | x86_64 open_tree_attr | true
            SystemCallFilter=~@mount | 0 | arm mount | false
            SystemCallFilter=~cachestat | 252 | x86_64 cachestat | true
            SystemCallFilter=~cachestat | 257 | x86_64 cachestat | false
            SystemCallFilter=@system-service & SystemCallFilter=~@aio | 0 | x86_64 io_uring_setup | false
            SystemCallFilter=read | 252 | x86_64 seccomp | false
            SystemCallFilter=read | 254 | x86_64 seccomp | true
            SystemCallFilter=~write | 254 | x86_64 write | false
            SystemCallFilter=~write | 257 | x86_64 write | true
            SystemCallFilter=bpf:EPERM | 247 | x86_64 bpf | true
            SystemCallFilter=bpf:EPERM | 252 | x86_64 bpf | false
            SystemCallFilter=~bpf:EWRONG | 0 | x86_64 bpf | true
            SystemCallFilter=~"bpf" | 0 | x86_64 bpf | true
            SystemCallFilter=~BPF | 0 | x86_64 bpf | true
            SystemCallFilter=~ & SystemCallFilter=read | 0 | x86_64 bpf | true
            SystemCallFilter=@known ~bpf | 0 | x86_64 bpf | true
            SystemCallFilter=~socket | 0 | i386 socketcall 1 | false
            SystemCallFilter=~socket | 0 | i386 socketcall 8 | true
            SystemCallFilter=@network-io & SystemCallFilter=~socket:EPERM | 0 | i386 socketcall 1 | true
            SystemCallFilter=~shmat | 0 | i386 ipc 0x10015 | true
            SystemCallArchitectures=x86 | 0 | i386 read | true
            SystemCallArchitectures=x86 | 0 | x32 read | false
            SystemCallArchitectures=x86-64 | 0 | aarch64 read | true
            SystemCallArchitectures=x86_64 | 0 | i386 read | true
            RestrictAddressFamilies=~AF_ALG | 0 | x86_64 socket 0x100000026 | true
            RestrictAddressFamilies=~af_alg | 0 | arm socket 38 | false
            RestrictAddressFamilies=AF_LOCAL | 0 | aarch64 socket 1 | true
            RestrictAddressFamilies=AF_UNIX | 0 | aarch64 socket 0x100000001 | false
            RestrictAddressFamilies=none & RestrictAddressFamilies=~AF_ALG | 252 | x86_64 socket 17 | true
            RestrictAddressFamilies=AF_PACKET & RestrictAddressFamilies=none | 247 | x86_64 socket 17 | true
            RestrictAddressFamilies=AF_PACKET & RestrictAddressFamilies=none | 252 | x86_64 socket 17 | false
            RestrictAddressFamilies=~AF_WRONG AF_PACKET | 257 | x86_64 socket 17 | false
            RestrictAddressFamilies=~AF_WRONG AF_PACKET | 262 | x86_64 socket 17 | true
            RestrictNamespaces=yes | 0 | x86_64 clone3 | true
            RestrictNamespaces=yes | 0 | arm unshare 0x10000000 | false
            RestrictNamespaces=~user mount | 0 | x86_64 unshare 0x10000000 | true
            RestrictNamespaces=~user time | 247 | x86_64 unshare 0x10000000 | true
            RestrictNamespaces=~time | 257 | x86_64 unshare 0x80 | true
            RestrictNamespaces=~time | 262 | x86_64 unshare 0x80 | false
            MemoryDenyWriteExecute=yes | 252 | arm mmap2 0 0 7 | false
            MemoryDenyWriteExecute=yes | 254 | x86_64 mmap 0 0 7 | true
            LockPersonality=yes & Personality=x86 | 0 | x86_64 personality 8 | true
            LockPersonality=yes & LockPersonality= | 0 | x86_64 personality 8 | false
            ProtectKernelLogs=yes | 0 | x86_64 syslog | true
            ProtectKernelLogs=yes | 247 | x86_64 syslog | false
            ProtectHostname=yes & ProtectHostname=private | 257 | x86_64 sethostname | false
            ProtectHostname=yes & ProtectHostname=private | 262 | x86_64 sethostname | true
            SystemCallFilter=~bpf & ExecStopPost=-+/bin/true | 0 | x86_64 bpf | true
            SystemCallFilter=~bpf & ExecReload=/bin/true ; "+/bin/true" | 0 | x86_64 bpf | true
            SystemCallFilter=~bpf & ExecReload=\\x2b/bin/true | 0 | x86_64 bpf | true
            SystemCallFilter=~bpf & ExecReload=/bin/sh -c 'a ; +b' \\; +c | 0 | x86_64 bpf | false
            SystemCallFilter=~bpf & ExecStop=+/bin/true & ExecStop= | 0 | x86_64 bpf | false
            SystemCallFilter=~bpf & ExecStop=!/bin/true | 0 | x86_64 bpf | false
            SystemCallFilter=~bpf & PermissionsStartOnly=yes | 0 | x86_64 bpf | false
            SystemCallFilter=~bpf & PermissionsStartOnly=yes & ExecStop=/bin/true | 0 | x86_64 bpf | true
            `# a comment \\ & SystemCallFilter=~bpf` | 239 | x86_64 bpf | true
            `# a comment \\ & SystemCallFilter=~bpf` | 247 | x86_64 bpf | false
            """)
    void decidesACall(String settings, int version, String call, boolean runs) throws Exception {
        assertThat(runs(bundle(unit(settings), version), call)).isEqualTo(runs);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            User=web & NoNewPrivileges=yes | 0 | 0 | true
            User=root & NoNewPrivileges=yes | 0 | 41 | true
            User=%i & NoNewPrivileges=yes | 0 | 41 | true
            User=web & User= & NoNewPrivileges=yes | 0 | 41 | true
            User=web & NoNewPrivileges=yes & ExecStartPre=!/bin/true | 0 | 41 | true
            User=web & NoNewPrivileges=yes & ExecStartPre=!!/bin/true | 0 | 0 | true
            User=web & NoNewPrivileges=yes & SecureBits=keep-caps | 0 | 41 | true
            User=web & SystemCallFilter=~bpf | 254 | 0 | true
            User=web & SystemCallFilter=~bpf | 255 | 41 | false
            User=web & NoNewPrivileges=yes & SystemCallFilter=~write | 257 | 41 | true
            DynamicUser=yes | 239 | 41 | false
            DynamicUser=yes & User=root | 252 | 41 | true
            CapabilityBoundingSet=CAP_KILL & CapabilityBoundingSet=~CAP_WRONG | 0 | 41 | false
            CapabilityBoundingSet=~SYS_ADMIN | 0 | 41 | false
            CapabilityBoundingSet=CAP_KILL & CapabilityBoundingSet=~CAP_BPF | 0 | 41 | false
            CapabilityBoundingSet=CAP_KILL & CapabilityBoundingSet=~CAP_BPF | 247 | 1 | false
            CapabilityBoundingSet=21 0x15 "cap_kill" 0b11 | 0 | 3 | false
            CapabilityBoundingSet=~ & CapabilityBoundingSet=CAP_KILL | 257 | 1 | false
            CapabilityBoundingSet=~ & CapabilityBoundingSet=CAP_KILL | 262 | 41 | false
            """)
    void countsCapabilities(String settings, int version, int held, boolean noNewPrivileges) throws Exception {
        Bundle bundle = bundle(unit(settings), version);
        assertThat(bundle.capabilities().orElseThrow()).hasSize(held);
        assertThat(bundle.noNewPrivileges()).contains(noNewPrivileges);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PrivateNetwork=yes & NetworkNamespacePath=/proc/1/ns/net | 0 | []
            PrivateNetwork=yes & [Unit] & JoinsNamespaceOf=other.service | 0 | []
            PrivateIPC=yes | 247 | []
            PrivateUsers=identity | 254 | []
            PrivateUsers=identity | 257 | [user]
            PrivateUsers=yes & ExecStop=+/bin/true | 0 | []
            PrivatePIDs=yes | 262 | [pid]
            PrivatePIDs=yes & ExecStartPre=/bin/true | 262 | []
            """)
    void givesNamespaces(String settings, int version, String own) throws Exception {
        assertThat(bundle(unit(settings), version).namespaces().orElseThrow()).hasToString(own);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Type=simple | null journal journal
            StandardInput=tty | terminal terminal terminal
            StandardOutput=null | null null null
            StandardOutput=append:/var/log/web.log | null file file
            StandardOutput=file:/run/web.out | null file file pipe socket
            StandardOutput=file:/dev/kvm | null any any
            StandardInputText=hello | file journal journal pipe
            StandardInput=socket | any any any
            Sockets=other.socket | null journal journal any
            [Unit] & Requires=web.socket | null journal journal any
            FileDescriptorStoreMax=8 | null journal journal any
            OpenFile=/etc/web.conf | null journal journal any
            """)
    void statesDescriptors(String settings, String kinds) throws Exception {
        assertThat(bundle(unit(settings), 252).descriptors().orElseThrow().stream()
                        .map(each -> each.kind().map(Object::toString).orElse("any"))
                        .collect(Collectors.joining(" ")))
                .isEqualTo(kinds);
    }

    @Test
    void creditsTheDeviceCgroupAndTheSysctlsOnlyWithNoWayRound() throws Exception {
        String sealed =
                "User=web & NoNewPrivileges=yes & CapabilityBoundingSet= & PrivateDevices=yes & ProtectKernelTunables=yes";
        Bundle bundle = bundle(unit(sealed + " & DeviceAllow=/dev/kvm rw & DeviceAllow=char-drm"), 0);
        assertThat(bundle.devices().orElseThrow())
                .contains("/dev/null", "/dev/kvm", "/dev/dri/*")
                .hasSize(10);
        assertThat(bundle.mounts().orElseThrow())
                .anyMatch(mount -> mount.target().equals("/proc/sys"));
        for (String way : new String[] {
            "User=", "NoNewPrivileges=no", "CapabilityBoundingSet=CAP_DAC_OVERRIDE", "ExecStop=!/bin/true"
        }) {
            Bundle open = bundle(unit(sealed + " & " + way), 0);
            assertThat(open.devices()).as(way).isEmpty();
            assertThat(open.mounts()).as(way).isEmpty();
        }
        for (String way :
                new String[] {"PAMName=login", "DeviceAllow=char-misc rw", "DeviceAllow=/dev/%i", "RootImage=/a"}) {
            assertThat(bundle(unit(sealed + " & " + way), 0).devices()).as(way).isEmpty();
        }
        assertThat(bundle(unit(sealed + " & ReadWritePaths=/proc/sys/kernel"), 0)
                        .mounts())
                .isEmpty();
    }

    @Test
    void withNoVersionItIsNoNarrowerThanWithAny() throws Exception {
        Path unit = unit(
                "DynamicUser=yes & SystemCallFilter=@system-service bpf:EPERM & SystemCallFilter=~@privileged socket"
                        + " & RestrictNamespaces=~user & RestrictAddressFamilies=AF_UNIX & ProtectClock=yes & PrivateIPC=yes");
        Bundle any = bundle(unit, 0);
        for (SystemdRelease release : SystemdRelease.ALL) {
            assertThat(PolicyDiff.of(bundle(unit, release.number), any).changes())
                    .noneMatch(change -> change.direction() == Change.Direction.NARROWER);
        }
        assertThat(read(unit, 0).only(unit).warnings())
                .anyMatch(text -> text.contains("name yours with --systemd-version"));
        assertThat(read(unit, 252).only(unit).warnings()).noneMatch(text -> text.contains("differ"));
    }

    @Test
    void listsWhatItDoesNotModelAndCreditsNothing() throws Exception {
        Bundle plain = bundle(unit("Restart=always"), 0);
        Path unit = unit("Restart=always & IPAddressDeny=any & RestrictFileSystems=ext4 & SettingOfTomorrow=yes");
        assertThat(bundle(unit, 0)).isEqualTo(plain);
        assertThat(read(unit, 0).only(unit).warnings())
                .containsExactly(
                        unit + ":4: not modelled, and credited with nothing: IPAddressDeny=, RestrictFileSystems=,"
                                + " SettingOfTomorrow=");
    }

    @Test
    void refusesAVersionThatItDoesNotKnow() {
        for (int version : new int[] {219, 263}) {
            assertThatThrownBy(() -> read(unit("Type=simple"), version)).hasMessageContaining("239 to 262");
        }
    }
}
