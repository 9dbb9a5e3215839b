package dev.joulebox.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The shipped unit under a live systemd, installed by the manual's own commands. */
@Tag("opt-in")
class ServiceTest {
    private static final String URL = "http://127.0.0.1:7470";

    @Test
    void itDoesAnAgentsWorkAndKeepsItAcrossAStopAndACrash() throws Exception {
        try (Box box = start("box", "systemctl -q is-active box.target")) {
            Agent agent = install(box::run);
            String session = agent.newSession();
            agent.work(session);
            assertThat(box.run("grep -E 'CapBnd|Seccomp:' /proc/$(systemctl show -P MainPID playd)/status"))
                    .matches("CapBnd:\t0+\nSeccomp:\t2");

            assertThat(box.run("systemctl stop playd; systemctl show -P Result playd; systemctl start playd"))
                    .isEqualTo("success");
            awaitPlayd(box::run);
            agent.findsItsWork(session);

            box.run("pid=$(systemctl show -P MainPID playd); kill -KILL $pid; tail --pid $pid -f /dev/null");
            awaitPlayd(box::run);
            agent.findsItsWork(session);
            assertThat(box.run("systemctl show -P NRestarts playd")).isEqualTo("1");
        }
    }

    /** This machine's kernel may keep its controllers on cgroup v1, so the limits are tried on another. */
    @Test
    void theKernelHoldsEachSessionsMemoryAndProcesses() throws Exception {
        Needs.program("qemu-system-x86_64");
        try (Box box = start("vm", "/vm/guest true")) {
            Agent.Bash guest = (script, arguments) -> box.run(
                    "/vm/guest bash -e -o pipefail -c \"$1\" bash \"${@:2}\"",
                    Stream.concat(Stream.of(script), Stream.of(arguments)).toArray());
            guest.run("mkdir /etc/systemd/system/playd.service.d; echo \"$1\" >$_/limits.conf", """
                    [Service]
                    ExecStart=
                    ExecStart=/opt/joulebox/bin/playd --memory 128MiB --processes 32""");
            Agent agent = install(guest);
            String session = agent.newSession();
            assertThat(agent.curl("/metrics")).containsPattern("(?m)^playd_cgroups 1");
            assertThat(agent.run(session, "echo 'package main; func main() { println() }' >a.go; go run a.go 2>&1"))
                    .isEqualTo("\n");

            assertThat(ending(agent, session, "head -c 200M /dev/zero | tail")).isEqualTo("out-of-memory");
            assertThat(ending(agent, session, "for n in {1..64}; do sleep 600 & done; wait"))
                    .isEqualTo("process-limit");
            assertThat(guest.run("grep 'oom_kill ' /sys/fs/cgroup/system.slice/playd.service/memory.events"))
                    .matches("oom_kill [1-9]\\d*");
            assertThat(guest.run("systemctl show -P NRestarts playd")).isEqualTo("0");
            assertThat(agent.run(session, "echo well")).isEqualTo("well\n");
        }
    }

    private static String ending(Agent agent, String session, String command) throws IOException {
        return agent.start(session, Map.of("command", command, "timeoutSeconds", 600))
                .at("/run/ending")
                .asText();
    }

    private static Box start(String kind, String ready) throws Exception {
        Box.fetch("node", "server", "kernel");
        Path folder = Files.createDirectory(Shipped.scratch().resolve("box"));
        return new Box(folder, ready, "systemd.sh", Shipped.ARCHIVE, Box.goroot(), kind);
    }

    private static Agent install(Agent.Bash bash) throws Exception {
        String steps = Markdown.read(Shipped.FOLDER.resolve("docs/install.md")).blocks("sh").stream()
                .filter(block -> block.contains("systemctl enable"))
                .findFirst()
                .orElseThrow();
        bash.run("cd /root\n" + steps);
        awaitPlayd(bash);
        return new Agent(bash, URL, bash.run("cat /var/lib/joulebox/playd/token"));
    }

    private static void awaitPlayd(Agent.Bash bash) throws Exception {
        Box.await("playd to listen", () -> bash.run("""
                        curl -s "$1/readyz" || { sleep 2; ! systemctl -q is-failed playd; } || { journalctl -u playd; false; }
                        """, URL).equals("ok"));
    }
}
