package dev.joulebox.policy.format.kubernetes;

import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.Node;
import dev.joulebox.policy.format.PolicyFile;
import dev.joulebox.policy.format.PolicyFormat;
import java.util.Optional;

/** A manifest that holds a {@code SeccompProfile}. */
public final class KubernetesFormat extends PolicyFormat {
    public KubernetesFormat() {
        super("kubernetes", "a Kubernetes SeccompProfile", "kind\\W{1,4}SeccompProfile");
    }

    @Override
    public Optional<Policies> recognise(PolicyFile file) throws PolicyException {
        return file.documents().stream().map(Node::value).anyMatch(KubernetesProfiles::holdsProfile)
                ? Optional.of(sink -> new KubernetesProfiles(file.path, file.documents()).into(sink, file.stem()))
                : Optional.empty();
    }
}
