package dev.joulebox.policy.format.docker;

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
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One container as Docker or Podman describes it. Podman uses Docker's keys, but leaves some empty or wrong. */
final class InspectedContainer {
    private final Node item;
    private final Node host;
    private final Node config;
    private final boolean podman;
    private final boolean isJoined;

    /** The command that made a container of Podman's, if it was not made through the API. */
    private final Optional<String> command;

    private final Attachments attachments = new Attachments(true);

    /** @param joined the names and ids of the containers whose pid namespace another has joined */
    InspectedContainer(Node item, Set<String> joined) throws PolicyException {
        this.isJoined = joined.contains(item.value().path("Name").asText().replaceFirst("^/", ""))
                || joined.stream().anyMatch(item.value().path("Id").asText()::startsWith);
        this.item = item;
        this.host = item.get("HostConfig");
        this.config = item.get("Config");
        this.podman = item.value().has("OCIRuntime") || item.value().has("BoundingCaps");
        List<String> words = config.list("CreateCommand", Node::text);
        this.command = words.contains("run") || words.contains("create")
                ? Optional.of(String.join(" ", words))
                : Optional.empty();
    }

    PolicySource source(String name, Path file, ProfileFiles profiles, ReadOptions options) throws PolicyException {
        // Another tool's likeness of the format may leave out what it does not know.
        for (String key : List.of("CapAdd", "SecurityOpt", "PidMode", "Devices")) {
            if (!host.keys().contains(key)) {
                throw host.error("'" + key + "' is missing; give the whole output of docker inspect or podman inspect");
            }
        }
        boolean privileged = host.get("Privileged").bool();
        SecurityOptions security = SecurityOptions.of(host.list("SecurityOpt", node -> node), attachments);
        mounts();
        devices();
        Optional<Node> readOnlyPaths = host.find("ReadonlyPaths");
        boolean protectsSysctls = podman
                ? command.filter(text -> !text.contains("unmask") && !text.contains("systempaths"))
                        .isPresent()
                : readOnlyPaths.isEmpty()
                        || readOnlyPaths.get().list(Node::text).contains("/proc/sys");
        // Podman's Docker-compatible API prints no key of its own, but marks its containers.
        boolean libpod = podman || item.value().path("ResolvConfPath").asText().contains("/userdata/");
        if (libpod && !podman) {
            attachments.anyDevice(host, "Podman does not print its device rules");
        }
        // Podman prints a profile only if --security-opt named it, and not one of a pod's file, the API or an image.
        boolean untold = libpod
                && !privileged
                && security.profile().isEmpty()
                && command.filter(text -> !text.contains("--seccomp-policy")).isEmpty();
        Container container = new Container(
                List.of(libpod ? ContainerRuntime.PODMAN : ContainerRuntime.DOCKER),
                privileged,
                capabilities(),
                privileged || untold ? Filtering.NONE : security.seccomp(profiles),
                namespaces(libpod),
                Optional.empty(),
                security.noNewPrivileges(),
                host.optional("ReadonlyRootfs", Node::bool).orElse(false),
                protectsSysctls && !security.unmasked(),
                attachments,
                streams(),
                unmodelled(),
                untold
                        ? List.of(
                                host.place()
                                        + ": Podman does not print this container's seccomp profile, so a verdict counts on no filter; --pid reads it")
                        : List.of());
        List<Origin.Trap> traps = new ArrayList<>();
        if (privileged) {
            traps.add(new Origin.Trap(
                    "privileged",
                    new Origin.Place(file, host.child("Privileged").line()),
                    "--privileged gives every capability and device, and may discard the seccomp profile and --cap-drop. Add only what it needs, and start it with:",
                    "--privileged=false"));
        }
        security.unconfined()
                .ifPresent(option -> traps.add(new Origin.Trap(
                        "unconfined",
                        new Origin.Place(file, option.line()),
                        "seccomp=unconfined means no seccomp filter. Leave it out for the default profile, or name your own:",
                        "--security-opt seccomp=profile.json")));
        String run = (libpod ? "podman" : "docker") + " run";
        Container.Wording wording = new Container.Wording(
                "to " + run + ", as --security-opt seccomp=FILE",
                request -> new Origin.Paste(
                        "among the options of " + run + ", in place of any --cap-add and --cap-drop",
                        Stream.concat(
                                        request.drop().stream().map(each -> "--cap-drop " + each),
                                        request.add().stream().map(each -> "--cap-add " + each))
                                .collect(Collectors.joining(" "))));
        return container.source(name, new Origin.Place(file, host.line()), traps, wording, file, options);
    }

    private CapabilityRequest capabilities() throws PolicyException {
        if (!item.value().has("BoundingCaps")) {
            return new CapabilityRequest(host.list("CapAdd", Node::text), host.list("CapDrop", Node::text));
        }
        return CapabilityRequest.exactly(Stream.concat(
                        item.list("BoundingCaps", Node::text).stream(), item.list("EffectiveCaps", Node::text).stream())
                .distinct()
                .toList());
    }

    /** Neither engine tells of a user namespace that its own configuration gives. */
    private Set<Namespace> namespaces(boolean libpod) throws PolicyException {
        Set<Namespace> own = EnumSet.noneOf(Namespace.class);
        if (!mode("NetworkMode").matches("host|(container|ns):.*")
                && !item.value().path("NetworkSettings").path("Networks").has("host")) {
            own.add(Namespace.NET);
        }
        if (mode("PidMode").matches("|private") && !isJoined) {
            own.add(Namespace.PID);
        }
        if (mode("UTSMode").matches("|private")) {
            own.add(Namespace.UTS);
        }
        // Podman 4.3 prints "shareable" for --ipc host.
        if (mode("IpcMode").matches("|private|shareable|none")
                && (!libpod || command.filter(text -> !text.contains("--ipc")).isPresent())) {
            own.add(Namespace.IPC);
        }
        if (mode(podman ? "CgroupMode" : "CgroupnsMode").equals("private")) {
            own.add(Namespace.CGROUP);
        }
        return own;
    }

    private String mode(String key) throws PolicyException {
        return host.optional(key, Node::text).orElse("");
    }

    private void mounts() throws PolicyException {
        item.optional("Mounts", list -> list.atMost(Attachments.MAX_ITEMS));
        for (Node mount : item.list("Mounts", node -> node)) {
            String target = mount.get("Destination").text();
            if (mount.optional("Type", Node::text).orElse("bind").equals("bind")) {
                attachments.bind(mount, target, mount.get("Source").text());
            } else {
                attachments.volume(
                        target, "volume:" + mount.optional("Name", Node::text).orElse(""));
            }
        }
        host.optional("Tmpfs", targets -> targets.atMost(Attachments.MAX_ITEMS));
        host.optional("Tmpfs", Node::keys).orElse(List.of()).forEach(target -> attachments.ordinary(target, "tmpfs"));
    }

    private void devices() throws PolicyException {
        for (Node device : host.list("Devices", node -> node)) {
            attachments.device(device, device.get("PathOnHost").text());
        }
        for (Node rule : host.list("DeviceCgroupRules", node -> node)) {
            attachments.rule(rule, rule.text());
        }
        host.list("DeviceRequests", node -> node)
                .forEach(request -> attachments.anyDevice(request, "a driver may add any device"));
        config.find("Env").ifPresent(variables -> RuntimeHandlers.environment(variables, attachments));
        // Podman prints no rules, and rootless it binds a device without listing it.
        boolean told = command.filter(
                        text -> !text.matches("(?s).*--(device|gpus|pod\\b|cgroups[= ]disabled|hooks-dir).*"))
                .isPresent();
        if (podman && !told) {
            attachments.anyDevice(host, "Podman does not print its device rules");
        }
    }

    /** Podman can hand on its own descriptors: by an option, for socket activation, or as the log. */
    private Optional<List<Descriptor>> streams() throws PolicyException {
        boolean handsOn = command.filter(text -> text.contains("--preserve-fd")).isPresent()
                || (podman && config.value().path("Env").toString().contains("LISTEN_FDS="))
                || (podman && config.value().path("Labels").has("PODMAN_SYSTEMD_UNIT"))
                || host.value().path("LogConfig").path("Type").asText().startsWith("passthrough");
        return handsOn
                ? Optional.empty()
                : Optional.of(StandardStreams.of(
                        config.optional("Tty", Node::bool).orElse(false),
                        config.optional("OpenStdin", Node::bool).orElse(false)));
    }

    private Optional<String> unmodelled() throws PolicyException {
        Optional<Node> handler = podman ? item.find("OCIRuntime") : host.find("Runtime");
        Optional<String> reason = Optional.empty();
        // Podman's API says "oci" of both runc and crun.
        if (handler.isPresent() && !handler.get().text().equals("oci")) {
            reason = RuntimeHandlers.check(handler.get(), handler.get().text(), attachments);
        }
        for (Node holder : List.of(host, config)) {
            Optional<Node> annotations = holder.find("Annotations");
            if (annotations.isPresent() && reason.isEmpty()) {
                reason = RuntimeHandlers.annotations(
                        annotations.get(), annotations.get().keys(), attachments);
            }
        }
        return reason;
    }
}
