package dev.joulebox.analyzer;

import dev.joulebox.plumbing.Lazy;
import java.util.AbstractMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The verdicts on a CVE that the host is clear of, which few outputs read. They are made when first asked for. */
final class LazyVerdicts extends AbstractMap<String, Verdict> {
    private final Lazy<Map<String, Verdict>> verdicts;

    LazyVerdicts(Supplier<Map<String, Verdict>> judging) {
        verdicts = new Lazy<>(judging);
    }

    @Override
    public @Nullable Verdict get(Object key) {
        return verdicts.get().get(key);
    }

    @Override
    public Set<Entry<String, Verdict>> entrySet() {
        return verdicts.get().entrySet();
    }
}
