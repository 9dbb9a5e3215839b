package dev.joulebox.policy.format.docker;

import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.Namespace;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.Node;
import dev.joulebox.policy.format.ContainerRuntime;
import dev.joulebox.policy.format.Origin;
import dev.joulebox.policy.format.PolicySource;
import dev.joulebox.policy.format.ReadOptions;
import dev.joulebox.policy.format.container.Attachments;
import dev.joulebox.policy.format.container.CapabilityRequest;
import dev.joulebox.policy.format.container.Container;
import dev.joulebox.policy.format.container.Filtering;
import dev.joulebox.policy.format.container.RuntimeHandlers;
import dev.joulebox.policy.format.container.StandardStreams;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What Compose asks of the engine for one service. A value with a variable in it counts as its weakest. */
final class ComposeService {
    private static final List<ContainerRuntime> RUNTIMES = List.of(ContainerRuntime.DOCKER, ContainerRuntime.PODMAN);

    private static final List<String> KEYS =
            List.of(("privileged cap_add cap_drop security_opt read_only network_mode pid ipc"
                            + " uts devices device_cgroup_rules volumes volumes_from runtime image")
                    .split(" ", -1));

    private final ServiceLayers service;
    private final List<Node> roots;
    private final boolean isJoined;
    private final Attachments attachments = new Attachments(true);
    private final List<String> warnings = new ArrayList<>();

    /**
     * @param roots the project's documents, which define its networks and volumes
     * @param isJoined whether another service may join its pid namespace
     */
    ComposeService(ServiceLayers service, List<Node> roots, boolean isJoined) {
        this.isJoined = isJoined;
        this.service = service;
        this.roots = roots;
    }

    PolicySource source(String name, Path file, ProfileFiles profiles, ReadOptions options) throws PolicyException {
        checkKeys();
        boolean privileged = flag(service.last("privileged"), true);
        List<Node> securityOptions = service.items("security_opt");
        securityOptions.forEach(this::varies);
        SecurityOptions security = SecurityOptions.of(securityOptions, attachments);
        volumes();
        files("secrets");
        files("configs");
        devices();
        Container container = new Container(
                RUNTIMES,
                privileged,
                capabilities(),
                privileged ? Filtering.NONE : security.seccomp(profiles),
                namespaces(),
                Optional.empty(),
                security.noNewPrivileges(),
                flag(service.last("read_only"), false),
                !security.unmasked(),
                attachments,
                Optional.of(streams()),
                unmodelled(),
                warnings);
        // A list adds to those of the layers beneath it, unless it has this tag.
        String tag = service.layers().size() > 1 ? "!override " : "";
        Container.Wording wording = new Container.Wording(
                "in the service, as security_opt: [seccomp=FILE]",
                request -> new Origin.Paste(
                        "in the service, in place of any cap_add and cap_drop",
                        "cap_add: " + tag + request.add() + "\ncap_drop: " + tag + request.drop()));
        return container.source(
                name, service.place(service.top().node()), traps(privileged, security), wording, file, options);
    }

    /** Compose refuses a key that it does not know. */
    private void checkKeys() throws PolicyException {
        for (ServiceLayers.Layer layer : service.layers()) {
            for (String key : layer.node().keys()) {
                for (String known : KEYS) {
                    if (!key.equals(known) && key.replaceAll("[-_]", "").equalsIgnoreCase(known.replace("_", ""))) {
                        throw layer.node().child(key).error("Compose does not know this key, which is spelt " + known);
                    }
                }
            }
        }
    }

    private boolean varies(Node value) {
        boolean varies = value.value().asText().contains("$");
        if (varies) {
            warnings.add(value.place()
                    + ": a variable counts as its weakest value; the output of 'docker compose config' has none");
        }
        return varies;
    }

    private boolean flag(Optional<Node> value, boolean weakest) throws PolicyException {
        if (value.isEmpty() || varies(value.get())) {
            return value.isPresent() && weakest;
        }
        String text = value.get().value().asText();
        return text.matches("(?i)true|yes|on|y")
                || (!text.matches("(?i)false|no|off|n") && value.get().bool());
    }

    /** Without a terminal they are pipes, which the weakest case must keep. */
    private List<Descriptor> streams() throws PolicyException {
        boolean input = flag(service.last("stdin_open"), true);
        Optional<Node> tty = service.last("tty");
        return Descriptor.union(
                StandardStreams.of(flag(tty, true), input), StandardStreams.of(flag(tty, false), input));
    }

    private CapabilityRequest capabilities() throws PolicyException {
        List<String> add = names("cap_add");
        for (String hooks : List.of("pre_start", "post_start", "pre_stop")) {
            for (Node hook : service.items(hooks)) {
                if (flag(hook.find("privileged"), true)) {
                    warnings.add(hook.place()
                            + ": this hook runs in the container with every capability, so all count as held");
                    return CapabilityRequest.ANY;
                }
            }
        }
        return new CapabilityRequest(add, names("cap_drop"));
    }

    private List<String> names(String key) throws PolicyException {
        List<String> names = new ArrayList<>();
        for (Node item : service.items(key)) {
            if (!varies(item) && !item.text().equalsIgnoreCase(CapabilityRequest.ALL)) {
                item.named("a capability such as NET_ADMIN", Capability::named);
            }
            names.add(item.text());
        }
        return names;
    }

    /** One that is shared with another container counts as the host's. */
    private Set<Namespace> namespaces() throws PolicyException {
        Set<Namespace> own = EnumSet.noneOf(Namespace.class);
        if (!mode("network_mode").matches("host|(container|service|ns):.*") && !mayJoinHostNetwork()) {
            own.add(Namespace.NET);
        }
        if (mode("pid").matches("|private") && !isJoined) {
            own.add(Namespace.PID);
        }
        if (mode("ipc").matches("|private|shareable|none")) {
            own.add(Namespace.IPC);
        }
        if (mode("uts").matches("|private")) {
            own.add(Namespace.UTS);
        }
        return own;
    }

    private String mode(String key) throws PolicyException {
        Optional<Node> value = service.last(key);
        return value.isEmpty() ? "" : varies(value.get()) ? "host" : value.get().text();
    }

    private boolean mayJoinHostNetwork() {
        return roots.stream()
                .flatMap(root -> root.value().path("networks").propertyStream())
                .anyMatch(network -> network.getKey().equals("host")
                        || network.getValue().findValuesAsText("name").stream()
                                .anyMatch(name -> name.equals("host") || name.contains("$")));
    }

    private void volumes() throws PolicyException {
        for (Node volume : service.items("volumes")) {
            String source;
            String target;
            if (volume.value().isTextual()) {
                // A variable's default may hold a colon.
                String[] parts =
                        volume.text().replaceAll("\\$\\{[^}]*}", "\\${...}").split(":", -1);
                source = parts.length > 1 || parts[0].contains("$") ? parts[0] : "";
                target = parts[parts.length > 1 ? 1 : 0];
            } else {
                source = volume.optional("source", Node::text).orElse("");
                target = volume.get("target").text();
            }
            if (source.startsWith("/") || source.contains("$")) {
                attachments.bind(volume, target, source);
            } else {
                attachments.volume(target, (source.matches("[.~].*") ? "project:" : "volume:") + source);
                named(volume, source);
            }
        }
        for (Node tmpfs : service.all("tmpfs")) {
            for (String target : tmpfs.value().isArray()
                    ? tmpfs.atMost(Attachments.MAX_ITEMS).list(Node::text)
                    : List.of(tmpfs.text())) {
                attachments.ordinary(target.replaceFirst(":.*", ""), "tmpfs");
            }
        }
        service.items("volumes_from")
                .forEach(other -> attachments.anyDevice(other, "another container's volumes may be any"));
    }

    /** Compose binds the file of a secret or a config, which may be any of the host's. */
    private void files(String kind) throws PolicyException {
        for (Node use : service.items(kind)) {
            String name =
                    (use.value().isObject() ? use.child("source") : use).value().asText();
            for (Node root : roots) {
                Node file = root.child(kind).child(name).child("file");
                if (file.value().asText().matches("/.*|.*\\$.*")) {
                    attachments.bind(file, "/run/" + kind + "/" + name, file.text());
                }
            }
        }
    }

    /** A named volume may be a bind, and enough steps up from the project lead to the root. */
    private void named(Node volume, String source) {
        if (source.matches("(.*/)?\\.\\.(/(dev|sys|proc|run|var)(/.*)?)?/?")) {
            attachments.anyDevice(volume, "this may lead to the host's root");
        }
        for (Node root : roots) {
            Node device =
                    root.child("volumes").child(source).child("driver_opts").child("device");
            if (device.value().asText().matches("[/$].*")) {
                attachments.reach(device, device.value().asText());
            }
        }
    }

    private void devices() throws PolicyException {
        for (Node device : service.items("devices")) {
            attachments.device(
                    device,
                    device.value().isTextual()
                            ? device.text().split(":", 2)[0]
                            : device.get("source").text());
        }
        for (Node rule : service.items("device_cgroup_rules")) {
            attachments.rule(rule, rule.text());
        }
        service.last("gpus").ifPresent(gpus -> attachments.anyDevice(gpus, "a driver may add any device"));
        for (Node deploy : service.all("deploy")) {
            Node devices = deploy.child("resources").child("reservations").child("devices");
            if (!devices.value().isEmpty()) {
                attachments.anyDevice(devices, "a driver may add any device");
            }
        }
        Optional<Node> socket = service.last("use_api_socket");
        if (flag(socket, true)) {
            attachments.anyDevice(socket.orElseThrow(), "this shows the runtime's socket");
        }
        service.all("environment").forEach(variables -> RuntimeHandlers.environment(variables, attachments));
    }

    private Optional<String> unmodelled() throws PolicyException {
        Optional<Node> runtime = service.last("runtime");
        Optional<String> reason = runtime.isPresent()
                ? RuntimeHandlers.check(runtime.get(), runtime.get().text(), attachments)
                : Optional.empty();
        for (Node annotations : service.all("annotations")) {
            List<String> keys = annotations.value().isArray()
                    ? annotations.list(item -> item.text().split("=", 2)[0])
                    : annotations.keys();
            reason = reason.or(() -> RuntimeHandlers.annotations(annotations, keys, attachments));
        }
        for (Node root : roots) {
            if (root.value().path("x-podman").has("pod_args")) {
                reason = Optional.of(root.child("x-podman").place() + ": this may give the service's pod any option");
            }
        }
        for (ServiceLayers.Layer layer : service.layers()) {
            for (String key : layer.node().keys()) {
                if (key.matches("x-podman(\\.podman_args)?")) {
                    reason = Optional.of(layer.node().child(key).place() + ": this may give Podman any option");
                }
            }
        }
        return reason;
    }

    private List<Origin.Trap> traps(boolean privileged, SecurityOptions security) throws PolicyException {
        List<Origin.Trap> traps = new ArrayList<>();
        if (privileged) {
            traps.add(new Origin.Trap(
                    "privileged",
                    service.place(service.last("privileged").orElseThrow()),
                    "privileged: true gives every capability and device. It discards cap_drop, and may discard the seccomp profile."
                            + " Add only the capabilities that it needs, and write:",
                    "privileged: false"));
            return traps;
        }
        security.unconfined()
                .ifPresent(option -> traps.add(new Origin.Trap(
                        "unconfined",
                        service.place(option),
                        "seccomp=unconfined means no seccomp filter. Remove it for the default profile, or name your own:",
                        "- seccomp=profile.json")));
        List<Node> added = service.items("cap_add");
        for (Node dropped : service.items("cap_drop")) {
            String name = canonical(dropped);
            List<String> rest = added.stream()
                    .map(ComposeService::canonical)
                    .filter(each -> !each.equals(name))
                    .toList();
            if (rest.size() < added.size()) {
                traps.add(new Origin.Trap(
                        "added-and-dropped",
                        service.place(dropped),
                        Text.quote(name)
                                + " is both added and dropped, and Docker adds it. In place of cap_add, write:",
                        "cap_add: " + rest));
            }
        }
        return traps;
    }

    private static String canonical(Node name) {
        String text = name.value().asText();
        return text.equalsIgnoreCase(CapabilityRequest.ALL)
                ? CapabilityRequest.ALL
                : Capability.named(text)
                        .map(Capability::name)
                        .orElse(Text.printable(name.value().toString()));
    }
}
