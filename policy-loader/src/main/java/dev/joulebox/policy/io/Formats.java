package dev.joulebox.policy.io;

import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.format.PolicyFile;
import dev.joulebox.policy.format.PolicyFormat;
import dev.joulebox.policy.format.bpf.BpfFormat;
import dev.joulebox.policy.format.bundle.BundleFormat;
import dev.joulebox.policy.format.docker.ComposeFormat;
import dev.joulebox.policy.format.docker.InspectFormat;
import dev.joulebox.policy.format.kubernetes.KubernetesFormat;
import dev.joulebox.policy.format.landlock.LandlockFormat;
import dev.joulebox.policy.format.oci.OciFormat;
import dev.joulebox.policy.format.seccomp.ProfileFormat;
import dev.joulebox.policy.format.systemd.SystemdFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Every format of a policy file, and which of them a file is. */
final class Formats {
    /** The first that recognises a file reads it. One that is not JSON, YAML or TOML must precede those that are. */
    static final List<PolicyFormat> ALL = List.of(
            new BpfFormat(),
            new SystemdFormat(),
            new KubernetesFormat(),
            new InspectFormat(),
            new BundleFormat(),
            new OciFormat(),
            new ProfileFormat(),
            new LandlockFormat(),
            new ComposeFormat());

    /** The cause of a failure to recognise a file that parses. */
    static final class Unknown extends Exception {}

    private Formats() {}

    /** In any letter case. */
    static List<PolicyFormat> named(String name) throws PolicyException {
        return List.of(ALL.stream()
                .filter(format -> format.name.equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> new PolicyException("--policy-format: " + Text.quote(name) + " is not one of "
                        + ALL.stream().map(format -> format.name).toList())));
    }

    /** Fails if the file is of none of these formats. */
    static PolicyFormat.Policies recognise(PolicyFile file, List<PolicyFormat> formats) throws PolicyException {
        String expected = formats.stream().map(format -> format.description).collect(Collectors.joining("; "));
        PolicyException failure = new PolicyException(
                file.path + (formats.size() == 1 ? ": not " : ": not a policy; expected one of: ") + expected,
                new Unknown());
        try {
            for (PolicyFormat format : formats) {
                Optional<? extends PolicyFormat.Policies> found = format.recognise(file);
                if (found.isPresent()) {
                    return found.get();
                }
            }
        } catch (PolicyException e) {
            failure = e;
        }
        throw ALL.stream()
                .filter(format -> !formats.contains(format) && recognises(format, file))
                .findFirst()
                .map(format -> new PolicyException(
                        file.path + ": --policy-format names " + expected + ", and the file is " + format.description
                                + " (" + format.name + ")",
                        new Unknown()))
                .orElse(failure);
    }

    private static boolean recognises(PolicyFormat format, PolicyFile file) {
        try {
            return format.recognise(file).isPresent();
        } catch (PolicyException e) {
            return false;
        }
    }
}
