package dev.joulebox.analyzer.subjects;

import dev.joulebox.playd.ShellPolicy;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.sandbox.Confinement;
import dev.joulebox.toolchain.ShippedBundles;

/** What the public page must know of Joulebox's own policies, whichever subjects were assessed. */
public final class OwnPolicies {
    private OwnPolicies() {}

    /** Whether the bundle names the binary that the compiler made it for, or is that of a reference program. */
    public static boolean isCompiled(Bundle bundle) {
        if (bundle.arch().isEmpty() || bundle.landlock().isEmpty()) {
            return false;
        }
        return bundle.program().isPresent()
                || ShippedBundles.REFERENCE_PROGRAMS.stream()
                        .map(name -> ShippedBundles.reference(
                                name,
                                bundle.arch().get(),
                                bundle.landlock().get().abi()))
                        .map(BundleJson::revision)
                        .anyMatch(BundleJson.revision(bundle)::equals);
    }

    /** The shell that the capability test runs. */
    public static Bundle testedShell(Arch arch, int landlockAbi) {
        return ShellPolicy.interactive(arch, landlockAbi);
    }

    /** The Landlock ABI that Joulebox uses on a kernel that has this one. */
    public static int usedAbi(int landlockAbi) {
        return Confinement.usableAbi(landlockAbi);
    }
}
