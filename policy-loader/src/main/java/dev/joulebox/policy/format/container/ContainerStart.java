package dev.joulebox.policy.format.container;

import dev.joulebox.policy.Capability;
import dev.joulebox.policy.format.ContainerRuntime;
import dev.joulebox.policy.format.RuntimeVersion;
import java.util.Optional;
import java.util.Set;

/**
 * One way in which a container may be started.
 *
 * @param version absent if it may be any
 */
record ContainerStart(ContainerRuntime runtime, Optional<RuntimeVersion> version, Set<Capability> bounding) {}
