package dev.joulebox.assess.subjects;

import dev.joulebox.analyzer.site.OwnPolicies;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.sandbox.Confinement;
import dev.joulebox.shell.policy.ShellPolicy;
import dev.joulebox.toolchain.ShippedBundles;

/** The runtime's answers to the site's questions. */
public final class RuntimePolicies implements OwnPolicies {
    @Override
    public boolean isCompiled(Bundle bundle) {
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

    @Override
    public Bundle testedShell(Arch arch, int landlockAbi) {
        return ShellPolicy.interactive(arch, landlockAbi);
    }

    @Override
    public int usedAbi(int landlockAbi) {
        return Confinement.usableAbi(landlockAbi);
    }
}
