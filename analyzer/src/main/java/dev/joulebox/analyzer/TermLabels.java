package dev.joulebox.analyzer;

import dev.joulebox.corpus.prerequisite.Term;
import dev.joulebox.policy.Abi;
import java.util.stream.Collectors;

/** Terms in words. */
final class TermLabels {
    private TermLabels() {}

    static String of(Term term) {
        if (term instanceof Term.Named named) {
            return named.label();
        } else if (term instanceof Term.Call call) {
            return call(call);
        } else if (term instanceof Term.HeldCapability held) {
            return "holding " + held.name() + (held.initial() ? " in the initial user namespace" : "");
        } else if (term instanceof Term.InheritedDescriptor descriptor) {
            return "an inherited descriptor of kind " + descriptor.kind();
        } else if (term instanceof Term.VisiblePath path) {
            return path.access() + " access to " + path.path() + " in the mounts";
        } else if (term instanceof Term.DeviceNode node) {
            return "the node " + node.path() + " in the mounts";
        } else if (term instanceof Term.DeviceAccess access) {
            return "access to " + access.path() + " under the device cgroup";
        } else if (term instanceof Term.InheritedDevice device) {
            return "an inherited descriptor of " + device.path();
        } else if (term instanceof Term.InheritedTerminal terminal) {
            return "an inherited terminal that leads to " + terminal.path();
        } else if (term instanceof Term.VisibleFilesystem filesystem) {
            return "a mount of " + filesystem.type();
        } else if (term instanceof Term.FarStorage) {
            return "a file that rests on such storage";
        } else if (term instanceof Term.ExistingTask) {
            return "a second task that is there already";
        } else if (term instanceof Term.SharedNamespace namespace) {
            return "sharing the host's " + namespace.kind() + " namespace";
        } else if (term instanceof Term.HostFact host) {
            return host.fact();
        } else if (term instanceof Term.Outside outside) {
            return outside.source();
        } else if (term instanceof Term.Always always) {
            return always.what();
        }
        return term instanceof Term.AllOf ? "all of" : "any of";
    }

    private static String call(Term.Call call) {
        String tests = call.arguments().stream().map(TermLabels::argument).collect(Collectors.joining(", "));
        return call.name()
                + (tests.isEmpty() ? "" : "(" + tests + ")")
                + (call.abis().size() == Abi.values().length ? "" : " on " + String.join(", ", call.abis()))
                + call.note().map(note -> " (" + note + ")").orElse("");
    }

    private static String argument(Term.Argument test) {
        String name = "arg" + test.index();
        if (test.mask() == 0xffffffffL) {
            return name + " = " + test.shown();
        }
        return test.mask() == test.value()
                ? name + " has " + test.shown()
                : name + " & 0x" + Long.toHexString(test.mask()) + " = " + test.shown();
    }
}
