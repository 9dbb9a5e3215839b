package dev.joulebox.policy.format.kubernetes;

import static dev.joulebox.policy.format.kubernetes.PodContainer.is;

import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Namespace;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.Node;
import dev.joulebox.policy.format.ContainerRuntime;
import dev.joulebox.policy.format.Origin;
import dev.joulebox.policy.format.PolicySource;
import dev.joulebox.policy.format.ReadOptions;
import dev.joulebox.policy.format.RuntimeVersion;
import dev.joulebox.policy.format.container.Attachments;
import dev.joulebox.policy.format.container.CapabilityRequest;
import dev.joulebox.policy.format.container.Container;
import dev.joulebox.policy.format.container.Filtering;
import dev.joulebox.policy.format.container.RuntimeHandlers;
import dev.joulebox.policy.format.container.StandardStreams;
import dev.joulebox.policy.format.kubernetes.PodContainer.ProfileType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the kubelet asks of the runtime for one container. */
final class PodReader {
    /** Docker runs pods through cri-dockerd. */
    private static final List<ContainerRuntime> RUNTIMES =
            List.of(ContainerRuntime.CONTAINERD, ContainerRuntime.CRI_O, ContainerRuntime.DOCKER);

    /** Before it, the kubelet starts a pod without its user namespace if the runtime has none. */
    private static final RuntimeVersion CHECKS_RUNTIME = new RuntimeVersion(1, 30, Optional.empty());

    /** Before it, the seccomp annotations count, and a container's beats the pod's field. */
    private static final RuntimeVersion FIELDS_ALONE = new RuntimeVersion(1, 27, Optional.empty());

    /** Volumes that the kubelet makes and fills. A claim or a driver may stand for any folder of the node's. */
    private static final List<String> OF_THE_KUBELET =
            List.of("emptyDir", "configMap", "secret", "projected", "downwardAPI");

    private static final Container.Wording WORDING = new Container.Wording(
            "in the container's securityContext, as seccompProfile: {type: Localhost, localhostProfile: FILE}",
            request -> new Origin.Paste(
                    "in the container's securityContext, in place of any capabilities",
                    "capabilities:\n" + (request.add().isEmpty() ? "" : "  add: " + request.add() + "\n") + "  drop: "
                            + request.drop()));

    private final PodContainer container;
    private final Node pod;
    private final Path file;
    private final LocalhostProfiles localhost;
    private final Map<String, String> handlers;
    private final ReadOptions options;
    private final Attachments attachments = new Attachments(false);
    private final List<String> warnings = new ArrayList<>();
    private final List<Origin.Trap> traps = new ArrayList<>();

    /** @param handlers of the file's RuntimeClasses, by name */
    PodReader(
            PodContainer container,
            Path file,
            LocalhostProfiles localhost,
            Map<String, String> handlers,
            ReadOptions options) {
        this.container = container;
        this.pod = container.pod();
        this.file = file;
        this.localhost = localhost;
        this.handlers = handlers;
        this.options = options;
    }

    PolicySource source(String name) throws PolicyException {
        Workload workload = container.workload();
        if (!Workload.isBuiltIn(workload.kind())) {
            warnings.add(workload.template().place() + ": the template is read as it stands, and the controller of a "
                    + Text.quote(workload.kind()) + " may change it; 'kubectl get pods -o json' tells what runs");
        }
        PodTraps found = new PodTraps(container, file);
        traps.addAll(found.all());
        warnings.addAll(found.ignoredKeys());
        boolean privileged = container.isSet("privileged", true);
        volumes();
        devices();
        Optional<Node> procMount = container.setting("procMount");
        Container settings = new Container(
                RUNTIMES,
                privileged,
                new CapabilityRequest(texts(container.capabilities("add")), texts(container.capabilities("drop"))),
                privileged ? Filtering.NONE : seccomp(),
                namespaces(),
                userNamespaceFrom(),
                !privileged && container.isSet("allowPrivilegeEscalation", false),
                container.isSet("readOnlyRootFilesystem", true),
                procMount.isEmpty()
                        || procMount.get().oneOf(List.of("Default", "Unmasked")).equals("Default"),
                attachments,
                Optional.of(StandardStreams.of(
                        is(container.node().find("tty"), true),
                        is(container.node().find("stdin"), true))),
                unmodelled(),
                warnings);
        return settings.source(name, new Origin.Place(file, container.context().line()), traps, WORDING, file, options);
    }

    private static List<String> texts(List<Node> nodes) throws PolicyException {
        List<String> texts = new ArrayList<>();
        for (Node node : nodes) {
            texts.add(node.text());
        }
        return texts;
    }

    /** With no profile the kubelet asks for none, unless its own seccompDefault is on. */
    private Filtering seccomp() throws PolicyException {
        Optional<Node> profile = container.profile();
        if (profile.isEmpty()) {
            return Filtering.NONE;
        }
        ProfileType type = ProfileType.of(profile.get());
        Optional<Node> annotation = container.oldAnnotation();
        if (annotation.isPresent() && container.setting("seccompProfile").isEmpty() && mayBeBefore(FIELDS_ALONE)) {
            String same = type == ProfileType.LOCALHOST
                    ? "localhost/" + profile.get().get("localhostProfile").text()
                    : "runtime/default";
            if (!annotation
                    .get()
                    .text()
                    .replace("docker/default", "runtime/default")
                    .equals(same)) {
                warnings.add(
                        annotation.get().place() + ": before Kubernetes " + FIELDS_ALONE + " this beats the pod's"
                                + " seccompProfile, so a verdict counts on no filter; remove it, or name your version with --kubernetes");
                return Filtering.NONE;
            }
        }
        if (type != ProfileType.LOCALHOST) {
            return type == ProfileType.RUNTIME_DEFAULT ? Filtering.DEFAULT : Filtering.NONE;
        }
        LocalhostProfiles.Found found = localhost.find(profile.get().get("localhostProfile"));
        if (options.runtime()
                .filter(runtime -> runtime == ContainerRuntime.CRI_O || runtime == ContainerRuntime.DOCKER)
                .isEmpty()) {
            traps.addAll(found.traps());
        }
        return found.filtering();
    }

    private boolean mayBeBefore(RuntimeVersion version) {
        return options.kubernetes().map(stated -> stated.mayBeBefore(version)).orElse(true);
    }

    private Set<Namespace> namespaces() throws PolicyException {
        Set<Namespace> own = EnumSet.noneOf(Namespace.class);
        if (!is(pod.find("hostNetwork"), true)) {
            own.addAll(List.of(Namespace.NET, Namespace.UTS));
        }
        if (!is(pod.find("hostIPC"), true)) {
            own.add(Namespace.IPC);
        }
        Optional<Node> sharing = sharesProcesses();
        sharing.ifPresent(setting -> warnings.add(setting.place()
                + ": a container can act through another's processes, so a shared pid namespace counts as the host's"));
        if (!is(pod.find("hostPID"), true) && sharing.isEmpty()) {
            own.add(Namespace.PID);
        }
        return own;
    }

    private Optional<RuntimeVersion> userNamespaceFrom() throws PolicyException {
        if (!is(pod.find("hostUsers"), false)) {
            return Optional.empty();
        }
        boolean stored = container.workload().isStored();
        RuntimeVersion first = stored ? CHECKS_RUNTIME : Container.USER_NAMESPACES;
        if (mayBeBefore(first)) {
            warnings.add(pod.child("hostUsers").place() + ": before Kubernetes " + first
                    + (stored ? " the runtime may ignore this" : " the API server drops this by default")
                    + ", so no user namespace counts; name a later version with --kubernetes");
        }
        return Optional.of(first);
    }

    private Optional<Node> sharesProcesses() throws PolicyException {
        if (is(pod.find("shareProcessNamespace"), true)) {
            return pod.find("shareProcessNamespace");
        }
        for (Node debugger : pod.list("ephemeralContainers", node -> node)) {
            String target = debugger.optional("targetContainerName", Node::text).orElse("");
            if (!target.isEmpty() && (debugger.equals(container.node()) || target.equals(container.name()))) {
                return debugger.find("targetContainerName");
            }
        }
        return Optional.empty();
    }

    private void volumes() throws PolicyException {
        Map<String, Node> volumes = new HashMap<>();
        for (Node volume : pod.list("volumes", node -> node)) {
            volumes.put(volume.get("name").text(), volume);
        }
        // What one container mounts in a volume, the others then find there.
        boolean takesMounts = pod.value().findValuesAsText("mountPropagation").contains("Bidirectional");
        container.node().optional("volumeMounts", list -> list.atMost(Attachments.MAX_ITEMS));
        for (Node mount : container.node().list("volumeMounts", node -> node)) {
            String name = mount.get("name").text();
            String target = mount.get("mountPath").text();
            // A StatefulSet's claims are not among the pod's volumes.
            Node volume = volumes.get(name);
            Optional<Node> hostPath = volume == null ? Optional.empty() : volume.find("hostPath");
            if (hostPath.isEmpty()) {
                if (volume != null && OF_THE_KUBELET.stream().anyMatch(volume.value()::hasNonNull) && !takesMounts) {
                    attachments.ordinary(target, "volume:" + name);
                } else {
                    attachments.volume(target, "volume:" + name);
                }
                continue;
            }
            Node path = hostPath.get().get("path");
            String beneath = mount.optional("subPath", Node::text).orElse("")
                    + mount.optional("subPathExpr", Node::text).orElse("");
            attachments.bind(path, target, path.text() + (beneath.isEmpty() ? "" : "/" + beneath));
        }
    }

    /** Device plugins and drivers add to the device cgroup. A hostPath does not. */
    private void devices() throws PolicyException {
        Node node = container.node();
        node.find("volumeDevices")
                .filter(list -> !list.value().isEmpty())
                .ifPresent(list -> attachments.anyDevice(list, "a block volume may be any device"));
        node.find("env").ifPresent(variables -> RuntimeHandlers.environment(variables, attachments));
        Optional<Node> resources = node.find("resources");
        if (resources.isEmpty()) {
            return;
        }
        resources
                .get()
                .find("claims")
                .filter(list -> !list.value().isEmpty())
                .ifPresent(list -> attachments.anyDevice(list, "a claim may add any device"));
        for (String kind : List.of("limits", "requests")) {
            for (String name : resources.get().optional(kind, Node::keys).orElse(List.of())) {
                if (name.contains("/")) {
                    attachments.anyDevice(
                            resources.get().child(kind).child(name), "a device plugin may add any device");
                }
            }
        }
    }

    private Optional<String> unmodelled() throws PolicyException {
        Optional<String> reason = Optional.empty();
        Optional<Node> runtimeClass = pod.find("runtimeClassName");
        if (runtimeClass.isPresent()) {
            String name = runtimeClass.get().text();
            reason = RuntimeHandlers.check(runtimeClass.get(), handlers.getOrDefault(name, name), attachments);
        }
        Optional<Node> annotations = container.annotations();
        return annotations.isPresent() && reason.isEmpty()
                ? RuntimeHandlers.annotations(
                        annotations.get(), annotations.get().keys(), attachments)
                : reason;
    }
}
