package dev.joulebox.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.assess.AssessMain;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.FilterStack;
import dev.joulebox.policy.engine.PolicyDiff;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.python.TranslatorPolicy;
import dev.joulebox.sandbox.Confinement;
import dev.joulebox.sandbox.Sandbox;
import dev.joulebox.shell.policy.ShellPolicy;
import dev.joulebox.testing.Filtered;
import dev.joulebox.testing.Repository;
import dev.joulebox.toolchain.ShippedBundles;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The chart's pod as the analyzer reads it, and its seccomp profile on the real kernel. */
class PodPolicyTest {
    private static final Path PROFILE = Chart.FOLDER.resolve("seccomp.json");
    private static final String TOKEN = "the-token-of-the-server";
    private static final String CLUSTER = " --runtime=containerd:2.1 --kubernetes=1.34";

    @TempDir
    Path folder;

    @Test
    void theThreatModelShowsItsAssessment() throws IOException {
        Files.writeString(
                folder.resolve("chart.yaml"),
                Chart.with("seccomp.install=operator").text());
        Files.writeString(folder.resolve("others.yaml"), """
                apiVersion: v1
                kind: Pod
                metadata: {name: plain}
                spec: {containers: [{name: app}]}
                ---
                apiVersion: v1
                kind: Pod
                metadata: {name: restricted}
                spec:
                  containers:
                    - name: app
                      securityContext:
                        {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}, seccompProfile: {type: RuntimeDefault}}
                """);
        String report = assess("--kernel=6.18.56 --policy=@/chart.yaml --policy=@/others.yaml" + CLUSTER);
        String page = Files.readString(Repository.root().resolve("docs/threat-model.md"));

        assertThat(page)
                .contains("Of the " + find("Of the (\\d+) CVEs open", report).group(1) + " ");
        for (String subject : List.of("playd/playd", "plain/app", "restricted/app")) {
            Matcher row = find(subject + " +\\w+ +(\\d+) +(\\d+) +(\\d+) +(\\d+) ", report);
            Matcher calls = find(subject + "\\s+(\\d+)\\s+syscalls", report);
            assertThat(page)
                    .containsPattern(subject + ".*"
                            + Pattern.quote("| %s | %s | %s | %s | %s |"
                                    .formatted(
                                            calls.group(1), row.group(1), row.group(2), row.group(3), row.group(4))));
        }
        assertThat(assess("--kernel=6.18.56 --policy=@/chart.yaml --container=playd/playd" + CLUSTER))
                .containsPattern("userfaultfd +patched +blocked")
                .containsPattern("nf_tables +patched +blocked")
                .containsPattern("GhostLock +patched +blocked")
                .containsPattern("io_uring +patched +blocked");
    }

    @Test
    void thePodIsTheSameHoweverItsProfileIsInstalled() throws IOException {
        List<String> bundles = new ArrayList<>();
        for (String way : List.of("operator", "daemonset", "manual")) {
            Chart chart = Chart.with("seccomp.install=" + way);
            Path installed =
                    folder.resolve(chart.replica().findValue("localhostProfile").asText());
            if (!way.equals("operator")) {
                Files.copy(
                        PROFILE, Files.createDirectories(installed.getParent()).resolve(installed.getFileName()));
            }
            Files.writeString(folder.resolve("chart.yaml"), chart.text());
            bundles.add(assess("policy show @/chart.yaml --bundle --container=playd/playd --seccomp-root=@" + CLUSTER));
        }
        assertThat(bundles).containsOnly(bundles.get(0));
    }

    @ParameterizedTest
    @EnumSource(Arch.class)
    void theProfileRefusesNothingThatASandboxAllows(Arch arch) throws Exception {
        int abi = Confinement.MAX_LANDLOCK_ABI;
        List<BpfProgram> outer = profile(arch).filters();
        for (Bundle sandbox : List.of(
                ShellPolicy.interactive(arch, abi),
                TranslatorPolicy.bundle(arch, abi),
                ShippedBundles.compiler(arch, abi),
                ShippedBundles.widestLaunchStage(arch, abi))) {
            FilterStack both = FilterStack.of(Stream.concat(outer.stream(), sandbox.stack().filters().stream())
                    .toList());
            assertThat(PolicyDiff.of(
                                    Bundle.of(both).withArch(arch),
                                    Bundle.of(sandbox.stack()).withArch(arch))
                            .widenings())
                    .isEmpty();
        }
    }

    @Test
    void replicasUnderTheProfileDoAnAgentsWorkAndHandItOver() throws Exception {
        List<String> filtered =
                Filtered.by(profile(Sandbox.hostArch()).filters().get(0).bytes());
        Path peers = Files.createFile(folder.resolve("peers"));
        List<Process> replicas = new ArrayList<>();
        try {
            for (String name : List.of("a", "b")) {
                replicas.add(playd(filtered, "--listen=0", "--state=" + name, "--replica=" + name, "--peers=peers")
                        .redirectError(folder.resolve(name + ".log").toFile())
                        .start());
            }
            String a = address("a", replicas.get(0));
            String b = address("b", replicas.get(1));
            Files.writeString(peers, "a %s\nb %s\n".formatted(a, b));
            Agent agent = new Agent(this::bash, "http://" + a, TOKEN);
            Output.of(playd(filtered, "resume", "--url=http://" + a, "a", "b")).succeeded();
            String session = agent.newSession();
            agent.at("http://" + b).work(session);

            Output.of(playd(filtered, "drain", "--url=http://" + a, "a")).succeeded();

            assertThat(agent.json(session).path("replica").asText()).isEqualTo("b");
            agent.findsItsWork(session);
        } finally {
            replicas.forEach(Process::destroy);
            replicas.forEach(replica -> replica.onExit().join());
        }
        assertThat(replicas).allMatch(replica -> replica.exitValue() == 0);
    }

    private ProcessBuilder playd(List<String> filtered, String... arguments) {
        List<String> words = new ArrayList<>(filtered);
        words.add(Shipped.FOLDER + "/bin/playd");
        words.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(words).directory(folder.toFile());
        builder.environment().putAll(Map.of("PLAYD_TOKEN", TOKEN, "PLAYD_PEER_TOKEN", "the-token-of-the-replicas"));
        return builder;
    }

    private String address(String name, Process replica) throws Exception {
        Path log = folder.resolve(name + ".log");
        Box.await(
                name + " to listen",
                () -> !replica.isAlive() || Files.readString(log).contains("listening"));
        return find("listening on http://(\\S+)", Files.readString(log)).group(1);
    }

    private FilterStack profile(Arch arch) throws Exception {
        Files.copy(PROFILE, folder.resolve("profile.json"));
        Files.writeString(folder.resolve("bundle.json"), assess("policy show @/profile.json --bundle --arch=" + arch));
        return BundleJson.read(folder.resolve("bundle.json")).stack();
    }

    /** An @ stands for the test's folder. */
    private String assess(String arguments) {
        List<String> words = Stream.of(arguments.split(" "))
                .map(word -> word.replace("@", folder.toString()))
                .toList();
        StringWriter out = new StringWriter();
        Map<String, String> environment = Map.of("HOME", folder.toString());
        Invocation invocation = new Invocation(
                InputStream.nullInputStream(), new PrintWriter(out), System.err, environment, false, false);
        assertThat(AssessMain.run(words, invocation)).isZero();
        return out.toString();
    }

    private String bash(String script, Object... arguments) throws IOException {
        Stream<Object> words = Stream.concat(Stream.of("bash", "-c", script, "bash"), Stream.of(arguments));
        return Output.of(folder, words.map(String::valueOf).toArray(String[]::new))
                .succeeded();
    }

    private static Matcher find(String pattern, String text) {
        Matcher matcher = Pattern.compile(pattern).matcher(text);
        assertThat(matcher.find()).as("%s in%n%s", pattern, text).isTrue();
        return matcher;
    }
}
