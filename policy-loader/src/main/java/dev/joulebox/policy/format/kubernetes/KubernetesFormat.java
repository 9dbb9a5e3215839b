package dev.joulebox.policy.format.kubernetes;

import dev.joulebox.plumbing.Io;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.Node;
import dev.joulebox.policy.format.PolicyFile;
import dev.joulebox.policy.format.PolicyFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A file of Kubernetes objects. */
public final class KubernetesFormat extends PolicyFormat {
    private static final String TELLTALE = "kind\\W{1,4}(SeccompProfile|" + String.join("|", Workload.KINDS) + ")\\b";
    private static final Pattern TEMPLATE =
            Pattern.compile("\\{\\{-? *(\\.[A-Z]|include |if |range |toYaml |template )");

    public KubernetesFormat() {
        super("kubernetes", "a Kubernetes workload or SeccompProfile", TELLTALE);
    }

    @Override
    public Optional<Policies> recognise(PolicyFile file) throws PolicyException {
        List<Node> documents;
        try {
            documents = file.documents();
        } catch (PolicyException e) {
            if (TEMPLATE.matcher(Io.text(file.bytes)).find()) {
                throw new PolicyException(
                        e.getMessage() + "; if it is a chart's template, give the output of 'helm template'", e);
            }
            throw e;
        }
        return documents.stream().map(Node::value).anyMatch(Manifest::holdsObjects)
                ? Optional.of(sink -> new Manifest(file.path, documents).into(sink, file.stem()))
                : Optional.empty();
    }
}
