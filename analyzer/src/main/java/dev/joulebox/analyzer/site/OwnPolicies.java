package dev.joulebox.analyzer.site;

import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;

/** What the public page must know of the runtime's own policies, whichever subjects were assessed. */
public interface OwnPolicies {
    /** Whether the bundle names the binary that the compiler made it for, or is that of a reference program. */
    boolean isCompiled(Bundle bundle);

    /** The shell that the capability test runs. */
    Bundle testedShell(Arch arch, int landlockAbi);

    /** The Landlock ABI that Joulebox uses on a kernel that has this one. */
    int usedAbi(int landlockAbi);
}
