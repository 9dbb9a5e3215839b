package dev.joulebox.policy.format.seccomp;

import dev.joulebox.policy.Capability;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.format.Origin;
import dev.joulebox.policy.format.PolicyFile;
import dev.joulebox.policy.format.PolicyFormat;
import dev.joulebox.policy.format.PolicySource;
import java.util.List;
import java.util.Optional;

/** A profile that Docker, Podman, containerd or CRI-O may be given as a file. */
public final class ProfileFormat extends PolicyFormat {
    public ProfileFormat() {
        super("seccomp", "a Docker, Podman or OCI seccomp profile", "defaultAction", "SCMP_ACT_");
    }

    @Override
    public Optional<PolicySource> recognise(PolicyFile file) throws PolicyException {
        return file.rootWith("defaultAction", "syscalls")
                .map(root -> file.source(PolicySource.Kind.ENGINE, ProfileFilters.of(root, Dialect::of)::bundle)
                        .from(Origin.of(new Phrases(Denial.in(root)))));
    }

    private record Phrases(Denial denial) implements Origin.Phrases {
        @Override
        public Optional<Origin.Paste> deny(List<String> syscalls) {
            return denial.json(syscalls).map(entry -> new Origin.Paste("first in \"syscalls\"", entry));
        }

        @Override
        public Optional<Origin.Paste> drop(Capability capability) {
            return Optional.of(new Origin.Paste(
                    "among the options of docker run or podman run", "--cap-drop " + capability.name()));
        }
    }
}
