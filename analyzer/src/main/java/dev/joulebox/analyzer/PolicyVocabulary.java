package dev.joulebox.analyzer;

import dev.joulebox.corpus.prerequisite.Vocabulary;
import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.engine.PathAccess;
import java.util.List;
import java.util.stream.Stream;

/** The names that the policy engine knows, for reading reviews. */
public final class PolicyVocabulary implements Vocabulary {
    @Override
    public boolean isSyscall(String name) {
        for (Abi abi : Abi.values()) {
            if (abi.number(name).isPresent()) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean isCapability(String name) {
        return Capability.named(name).isPresent();
    }

    @Override
    public List<String> descriptorKinds() {
        return Stream.of(Descriptor.Kind.values())
                .filter(kind -> kind != Descriptor.Kind.NULL)
                .map(Object::toString)
                .toList();
    }

    @Override
    public List<String> pathAccesses() {
        return Stream.of(PathAccess.values()).map(Object::toString).toList();
    }
}
