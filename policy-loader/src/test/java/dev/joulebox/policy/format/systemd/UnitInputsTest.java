package dev.joulebox.policy.format.systemd;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.Namespace;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.format.Origin;
import dev.joulebox.policy.io.PolicySet;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which files make a service, and what is said of those that cannot. */
class UnitInputsTest extends UnitFixture {
    private static final String DENY = HEAD + "SystemCallFilter=~bpf\n";
    private static final String UNDO = "[Service]\nSystemCallFilter=\n";
    private static final String BPF = "x86_64 bpf";

    private void link(String name, String target) throws Exception {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.createSymbolicLink(folder.resolve(name), Path.of(target));
    }

    private static List<String> names(PolicySet set) {
        return set.policies().stream().map(found -> found.policy().name()).toList();
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            usr/lib/systemd/system/a-b.service.d/x.conf, true
            usr/lib/systemd/system/a-.service.d/x.conf, true
            usr/lib/systemd/system/service.d/x.conf, true
            etc/systemd/system/a-b.service.d/x.conf, true
            run/systemd/system.control/a-b.service.d/x.conf, true
            etc/systemd/system/alias.service.d/x.conf, true
            etc/systemd/system/a.service.d/x.conf, false
            etc/systemd/system/a-b.service.d/x.conf.off, false
            etc/systemd/system/a-b.service.d/.x.conf, false
            """)
    void appliesTheDropInsThatSystemdWould(String dropIn, boolean applies) throws Exception {
        Path unit = write("usr/lib/systemd/system/a-b.service", DENY);
        link("etc/systemd/system/alias.service", "/usr/lib/systemd/system/a-b.service");
        write(dropIn, UNDO);
        assertThat(runs(bundle(unit, 252), BPF)).isEqualTo(applies);
    }

    @Test
    void dropInsGoByNameAndTheFirstOnThePathHidesItsNamesakes() throws Exception {
        Path unit = write("usr/lib/systemd/system/web.service", HEAD);
        write("etc/systemd/system/web.service.d/10.conf", UNDO);
        Path late = write("usr/lib/systemd/system/web.service.d/20.conf", "[Service]\nSystemCallFilter=~bpf\n");
        assertThat(runs(bundle(unit, 0), BPF)).isFalse();
        assertThat(bundle(late, 0)).isEqualTo(bundle(unit, 0));
        assertThat(bundle(folder.resolve("etc"), 0)).isEqualTo(bundle(unit, 0));
        link("etc/systemd/system/web.service.d/20.conf", "/dev/null");
        assertThat(runs(bundle(unit, 0), BPF)).isTrue();
        Path own = write("etc/systemd/system/web.service", HEAD);
        assertThat(read(unit, 0).only(unit).warnings())
                .contains(unit + ": systemd reads " + own + " in place of this file");
    }

    @Test
    void anInstanceWithDropInsIsASubjectOfItsOwn() throws Exception {
        Path template = write("web@.service", DENY);
        write("web@open.service.d/x.conf", UNDO);
        assertThat(names(read(template, 0))).containsExactly("web@", "web@open");
        link("web@open.service", "web@.service");
        PolicySet set = read(folder, 0);
        assertThat(names(set)).containsExactly("web@", "web@open");
        assertThat(set.policies())
                .extracting(found -> runs(found.policy().bundle(), BPF))
                .containsExactly(false, true);
    }

    @Test
    void aFolderAccountsForEveryFile() throws Exception {
        write("web.service", DENY);
        write("web.service.d/x.conf", UNDO);
        write("input.socket", "[Socket]\nListenStream=80\nListenFIFO=/run/web\nService=web.service\n");
        write("lone.socket", "[Socket]\nListenStream=81\n");
        write("web.timer", "[Timer]\nOnCalendar=daily\n");
        write("absent.service.d/x.conf", UNDO);
        link("masked.service", "/dev/null");
        link("www.service", "web.service");
        link("multi-user.target.wants/web.service", "../web.service");
        PolicySet set = read(folder, 0);
        assertThat(names(set)).containsExactly("web");
        assertThat(set.only(folder).bundle().descriptors().orElseThrow())
                .endsWith(Descriptor.of(3, Descriptor.Kind.SOCKET), Descriptor.of(4, Descriptor.Kind.PIPE));
        assertThat(set.skipped())
                .extracting(each -> folder.relativize(each.file()) + (each.mayBePolicy() ? "?" : ""))
                .containsExactlyInAnyOrder(
                        "absent.service.d/x.conf?",
                        "lone.socket",
                        "web.timer",
                        "masked.service",
                        "www.service",
                        "multi-user.target.wants");
    }

    @Test
    void readsWhatSystemctlCatPrints() throws Exception {
        String text = """
                $ systemctl cat web db web.socket
                # /lib/systemd/system/web.service
                [Service]
                ExecStart=/bin/true

                # /lib/systemd/system/db.service
                SystemCallFilter=~bpf keyctl

                # /etc/systemd/system/web.service.d/10.conf
                SystemCallFilter=

                # /etc/systemd/system/web.service.d/20.conf
                [Service]
                SystemCallFilter=keyctl

                # /lib/systemd/system/db.service
                [Service]
                ExecStart=/bin/true

                # /lib/systemd/system/web.socket
                [Socket]
                ListenSpecial=/dev/rfkill
                """;
        for (String name : List.of("all.txt", "all.service")) {
            Path file = write(name, text);
            PolicySet set = read(file, 0);
            assertThat(names(set)).containsExactly("web", "db");
            Bundle web = set.policies().get(0).policy().bundle();
            assertThat(List.of(runs(web, BPF), runs(web, "x86_64 keyctl"))).containsExactly(false, true);
            assertThat(web.descriptors().orElseThrow().get(3).kind()).isEmpty();
            assertThat(set.policies().get(0).origin().traps())
                    .extracting(Origin.Trap::kind, trap -> trap.place().line())
                    .containsExactly(tuple("wrong-section", 10));
            assertThat(set.policies().get(1).origin().place()).contains(new Origin.Place(file, 17));
        }
    }

    @Test
    void aManifestThatQuotesAUnitIsNoUnit() throws Exception {
        Path file =
                write("cloud.yaml", "files:\n- content: |\n\n    # /etc/systemd/system/web.service\n    [Service]\n");
        assertThatThrownBy(() -> read(file, 0)).hasMessageContaining("not a policy");
    }

    @Test
    void aUsersUnitGetsNoNamespace() throws Exception {
        String text = HEAD + "PrivateNetwork=yes\n";
        assertThat(bundle(write("systemd/system/a.service", text), 0)
                        .namespaces()
                        .orElseThrow())
                .containsExactly(Namespace.NET);
        assertThat(bundle(write("systemd/user/a.service", text), 0).namespaces().orElseThrow())
                .isEmpty();
    }

    @Test
    void aUnitReadsAlikeHoweverItWasSaved() throws Exception {
        String text = HEAD + "SystemCallFilter=~bpf \\\n  keyctl\n";
        Bundle clean = bundle(write("web.service", text), 0);
        assertThat(bundle(write("a.service", "\ufeff" + text.replace("\n", "\r\n")), 0))
                .isEqualTo(clean);
        assertThat(bundle(Files.writeString(folder.resolve("b.txt"), text, UTF_16), 0))
                .isEqualTo(bundle(write("c.txt", text), 0));
    }

    @Test
    void refusesADropInThatSystemdWouldCutShort() throws Exception {
        Path unit = write("web.service", HEAD);
        Path dropIn = write("web.service.d/x.conf", "");
        Files.writeString(dropIn, "# caf\u00e9\n[Service]\nEnvironment=A=\u00e9\nSystemCallFilter=~bpf\n", ISO_8859_1);
        assertThatThrownBy(() -> read(unit, 0)).hasMessageStartingWith(dropIn + ":3: systemd skips what is not UTF-8");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.service | [Unit] & [Service | :2: '[Service' is no section header
            a.service | [Service] # main & ExecStart=/a | :1: '[Service] # main' is no section header
            a.service | [service] & ExecStart=/a | :1: the unit has no [Service] section
            a.service | [Service] & .include /b.service | :2: .include is not read
            a.service | '' | : the unit is empty, or masked
            a.timer | [Timer] & OnCalendar=daily | :1: the unit has no [Service] section
            override.conf | [Service] & User=web | : a drop-in means nothing without its unit
            a.service.d/x.conf | [Service] & User=web | : a drop-in means nothing without its unit
            """)
    void badInputGetsItsFileAndLine(String name, String text, String message) throws Exception {
        Path file = write(name, text.replace(" & ", "\n"));
        assertThatThrownBy(() -> read(file, 0))
                .isInstanceOf(PolicyException.class)
                .hasMessageStartingWith(file + message);
    }

    @Test
    void refusesPastItsLimits() {
        assertThatThrownBy(() -> read(unit("#".repeat(UnitText.MAX_BYTES)), 0)).hasMessageContaining("limit of 2 MiB");
        assertThatThrownBy(() -> read(unit("a\n".repeat(20_000)), 0)).hasMessageContaining("limit of 20000 settings");
        assertThatThrownBy(() -> read(unit("SystemCallFilter=" + "@known ".repeat(5001)), 0))
                .hasMessageContaining(":3: SystemCallFilter= has more than the limit");
    }
}
