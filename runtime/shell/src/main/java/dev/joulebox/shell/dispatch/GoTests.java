package dev.joulebox.shell.dispatch;

import dev.joulebox.shell.dispatch.ShellRequest.GoPackage;
import dev.joulebox.shell.job.Exit;
import dev.joulebox.shell.policy.HomePaths;
import dev.joulebox.toolchain.GoSource;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** One {@code go test}. It vets each package, runs its tests as a guest, and sums up in Go's words. */
final class GoTests {
    private final ShellRequest request;
    private final ShellCaller caller;
    private final Guests guests;
    private final GoFlags.Test asked;
    private final Function<GoTarget, GoSource> sources;
    private final List<GoTarget> measured;
    private final Map<GoTarget, List<String>> uncovered = new HashMap<>();
    private boolean begun;

    GoTests(
            ShellRequest request,
            ShellCaller caller,
            Guests guests,
            GoFlags.Test asked,
            Function<GoTarget, GoSource> sources) {
        this.request = request;
        this.caller = caller;
        this.guests = guests;
        this.asked = asked;
        this.sources = sources;
        this.measured = asked.cover()
                .map(GoFlags.Cover::packages)
                .filter(names -> !names.isEmpty())
                .map(names -> GoTarget.named(names, request))
                .orElse(List.of());
    }

    int run(GoTarget target) throws IOException {
        GoPackage place = target.place();
        Optional<CoverProfile> profile = profileOf(target);
        TestLog log = new TestLog(caller, place.name(), asked.json(), profile);
        Guests logged = guests.answering(log);
        Exit exit = logged.report("go test " + place.name(), () -> test(logged, target, profile));
        boolean passed = exit.exitStatus() == 0;
        if (!passed && !log.launched()) {
            log.buildFailed();
            return exit.exitStatus();
        }
        String coverage = "";
        if (profile.isPresent() && (!place.hasTests() || log.covered())) {
            coverage = finish(profile.get(), place.hasTests());
        }
        if (place.hasTests()) {
            String seconds = String.format(Locale.ROOT, "\t%.3fs", log.seconds());
            boolean inline = passed && !coverage.isEmpty() && !asked.packages().isEmpty();
            log.end(
                    (coverage.isEmpty() ? "" : coverage + "\n")
                            + (passed ? "ok  \t" : "FAIL\t") + place.name() + seconds
                            + (inline ? "\t" + coverage : "") + "\n",
                    passed ? "pass" : "fail");
        } else if (profile.filter(CoverProfile::hasStatements).isPresent()) {
            log.end("\t" + place.name() + "\t\t" + coverage + "\n", "pass");
        } else {
            log.end("?   \t" + place.name() + "\t[no test files]\n", "skip");
        }
        return exit.exitStatus();
    }

    private Exit test(Guests logged, GoTarget target, Optional<CoverProfile> profile) throws IOException {
        GoPackage place = target.place();
        GoSource source = sources.apply(target);
        if (asked.vet().isPresent()) {
            Exit vetted = logged.vet(source, asked.vet().get());
            if (vetted.exitStatus() != 0 || !place.hasTests()) {
                return vetted;
            }
        } else if (!place.hasTests()) {
            return logged.check(source);
        }
        String name = HomePaths.lastName(place.folder()) + ".test";
        return logged.go(
                profile.map(each -> each.counting(source)).orElse(source),
                true,
                new Guests.Start(name, asked.arguments(), request.environment(), place.folder()));
    }

    private Optional<CoverProfile> profileOf(GoTarget target) throws IOException {
        if (asked.cover().isEmpty()) {
            return Optional.empty();
        }
        GoFlags.Cover cover = asked.cover().get();
        if (!begun && cover.profile().isPresent()) {
            caller.save(cover.profile().get(), "mode: " + cover.mode() + "\n", false);
        }
        begun = true;
        List<GoTarget> packages = (measured.isEmpty() ? List.of(target) : measured)
                .stream()
                        .filter(each ->
                                target.place().hasTests() ? each.top().equals(target.top()) : each.equals(target))
                        .toList();
        return Optional.of(new CoverProfile(caller, cover, packages));
    }

    /** A package that no test binary holds counts as not run, and none of its code is started to find that out. */
    private String finish(CoverProfile profile, boolean tested) throws IOException {
        for (GoTarget missing : profile.unheardOf()) {
            List<String> blocks = uncovered.get(missing);
            if (blocks == null) {
                blocks = guests.uncovered(
                        sources.apply(missing).withCoverage(profile.mode(), List.of(missing.relativeFolder())));
                uncovered.put(missing, blocks);
            }
            for (String block : blocks) {
                profile.add(block);
            }
        }
        return profile.finish(tested);
    }
}
