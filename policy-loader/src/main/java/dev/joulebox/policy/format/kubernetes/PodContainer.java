package dev.joulebox.policy.format.kubernetes;

import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.Node;
import java.util.List;
import java.util.Optional;

/** One container of a pod, and the settings that apply to it. Kubernetes matches keys in their exact letter case. */
record PodContainer(Workload workload, String name, Node node) {
    static final String POD_ANNOTATION = "seccomp.security.alpha.kubernetes.io/pod";
    private static final String CONTAINER_ANNOTATION = "container.seccomp.security.alpha.kubernetes.io/";
    private static final int MAX_CAPABILITIES = 1000;

    /** A {@code seccompProfile}'s type. It prints as Kubernetes spells it. */
    enum ProfileType {
        RUNTIME_DEFAULT("RuntimeDefault"),
        LOCALHOST("Localhost"),
        UNCONFINED("Unconfined");

        private final String spelling;

        ProfileType(String spelling) {
            this.spelling = spelling;
        }

        static ProfileType of(Node profile) throws PolicyException {
            return profile.get("type").oneOf(List.of(values()));
        }

        @Override
        public String toString() {
            return spelling;
        }
    }

    Node pod() {
        return workload.spec();
    }

    /** Where its confinement is set, or would be. */
    Node context() throws PolicyException {
        return node.find("securityContext").orElse(node);
    }

    /** A member of its own securityContext. */
    Optional<Node> setting(String key) throws PolicyException {
        return member(node, "securityContext", key);
    }

    boolean isSet(String key, boolean value) throws PolicyException {
        return is(setting(key), value);
    }

    static boolean is(Optional<Node> flag, boolean value) throws PolicyException {
        return flag.isPresent() && flag.get().bool() == value;
    }

    /** Its own, or else the pod's. */
    Optional<Node> profile() throws PolicyException {
        Optional<Node> own = setting("seccompProfile");
        return own.isPresent() ? own : member(pod(), "securityContext", "seccompProfile");
    }

    /** @param list {@code add} or {@code drop} */
    List<Node> capabilities(String list) throws PolicyException {
        Optional<Node> both = setting("capabilities");
        Optional<Node> names = both.isPresent() ? both.get().find(list) : both;
        return names.isPresent() ? names.get().atMost(MAX_CAPABILITIES).list(item -> item) : List.of();
    }

    Optional<Node> annotations() throws PolicyException {
        return member(workload.template(), "metadata", "annotations");
    }

    Optional<Node> annotation(String key) throws PolicyException {
        Optional<Node> all = annotations();
        return all.isPresent() ? all.get().find(key) : all;
    }

    /** What named its profile before there was a field for that. */
    Optional<Node> oldAnnotation() throws PolicyException {
        return annotation(CONTAINER_ANNOTATION + name);
    }

    private static Optional<Node> member(Node parent, String outer, String inner) throws PolicyException {
        Optional<Node> found = parent.find(outer);
        return found.isPresent() ? found.get().find(inner) : found;
    }
}
