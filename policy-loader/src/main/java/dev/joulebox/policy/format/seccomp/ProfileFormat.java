package dev.joulebox.policy.format.seccomp;

import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.format.PolicyFile;
import dev.joulebox.policy.format.PolicyFormat;
import dev.joulebox.policy.format.PolicySource;
import java.util.Optional;

/** A profile that Docker, Podman, containerd or CRI-O may be given as a file. */
public final class ProfileFormat extends PolicyFormat {
    public ProfileFormat() {
        super("seccomp", "a Docker, Podman or OCI seccomp profile", "defaultAction", "SCMP_ACT_");
    }

    @Override
    public Optional<PolicySource> recognise(PolicyFile file) throws PolicyException {
        return file.rootWith("defaultAction", "syscalls")
                .map(root -> file.source(PolicySource.Kind.ENGINE, ProfileFilters.of(root, Dialect::of)::bundle));
    }
}
