package dev.joulebox.analyzer;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.FilterBuilder;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Small x86-64 policies for tests. */
public final class Policies {
    private Policies() {}

    /** Allows write, exit_group and these, and kills the rest. */
    public static FilterBuilder allowing(String... syscalls) {
        FilterBuilder filter = FilterBuilder.withDefault(Action.KILL_PROCESS)
                .allow(Abi.X86_64, "write")
                .allow(Abi.X86_64, "exit_group");
        List.of(syscalls).forEach(name -> filter.allow(Abi.X86_64, name));
        return filter;
    }

    /** The filter within the launcher's standard confinement. */
    public static Bundle confined(FilterBuilder filter) throws PolicyException {
        return reference("hello").withStages(stages(filter));
    }

    /** The same, with a home that it may read and write. */
    public static Bundle withHome(FilterBuilder filter) throws PolicyException {
        return reference("files").withStages(stages(filter));
    }

    private static Bundle reference(String name) throws PolicyException {
        return BundleJson.read(Repository.fixture("bundles/x86_64/" + name + ".json"));
    }

    /** The filter, with nothing else known. */
    public static Bundle bare(FilterBuilder filter) throws PolicyException {
        return Bundle.of(stages(filter));
    }

    /** Saves a confined policy as the subject {@code name}. */
    public static Path save(Path folder, String name, String... syscalls) throws IOException, PolicyException {
        Files.createDirectories(folder);
        return Files.writeString(folder.resolve(name + ".json"), BundleJson.write(confined(allowing(syscalls))));
    }

    private static List<Bundle.Stage> stages(FilterBuilder filter) throws PolicyException {
        return List.of(new Bundle.Stage(Bundle.Stage.FINAL, List.of(filter.build())));
    }
}
