package dev.joulebox.toolchain.spare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.sandbox.Sandbox;
import dev.joulebox.testing.Needs;
import dev.joulebox.toolchain.BuildOptions;
import dev.joulebox.toolchain.GoSource;
import dev.joulebox.toolchain.Guest;
import dev.joulebox.toolchain.GuestCompiler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 5, unit = TimeUnit.MINUTES)
class SparesTest {
    private static final Duration LONG = Duration.ofHours(1);
    private static final String ECHO = """
            package main
            import ("io"; "os")
            func main() {
                os.Stdout.WriteString("\\n")
                task, _ := io.ReadAll(os.Stdin)
                os.Stdout.WriteString(os.Args[1] + " " + string(task))
            }
            """;

    private static Sandbox sandbox;
    private static Guest echo;

    @TempDir
    Path temporary;

    private Spares spares = new Spares(new Spares.Times(Duration.ZERO, LONG, LONG));

    @BeforeAll
    static void build() throws Exception {
        Needs.that(System.getProperty("os.name").equals("Linux"), "Linux");
        GuestCompiler compiler = GuestCompiler.provision(System.getenv(), System.err);
        sandbox = compiler.sandbox();
        echo = compiler.compile(
                GoSource.of(Map.of("main.go", ECHO.getBytes(UTF_8))),
                Sandbox.hostArch(),
                sandbox.landlockAbi(),
                BuildOptions.DEFAULT.withExplained(false));
    }

    /** Each of its sandboxes answers with its own number and its task. */
    private final class Echoes implements Spares.Kind {
        final List<Spare> started = new CopyOnWriteArrayList<>();
        volatile int state;
        volatile Path program = echo.binary();

        @Override
        public Object state() {
            return state;
        }

        @Override
        public Spare start() throws IOException {
            Guest guest = new Guest(program, echo.bundle(), echo.reasons(), echo.options());
            List<String> argv = List.of("echo", "#" + started.size());
            Path folder = Files.createTempDirectory(temporary, "spare");
            started.add(new Spare(sandbox, echo.bundle(), folder, home -> guest.launch(argv, Map.of(), home)));
            return started.get(started.size() - 1);
        }

        String ask(String task) throws IOException {
            return spares.perform(
                    this,
                    spare -> spare.isEmpty()
                            ? "none"
                            : spare.get().perform(task.getBytes(UTF_8)).out().toString(UTF_8));
        }

        Echoes stocked() throws Exception {
            assertThat(ask("first")).isEqualTo("none");
            Stocks.await(spares);
            return this;
        }
    }

    @Test
    void eachServesOnceAndNoneIsLeftInTheEnd() throws Exception {
        Echoes kind;
        Spares.Keeping keeping = spares.keep();
        try (keeping) {
            kind = new Echoes().stocked();
            assertThat(kind.ask("one")).isEqualTo("#0 one");
            assertThat(Stocks.await(spares)).isOne();
            assertThat(kind.ask("\ntwo")).isEqualTo("#1 \ntwo");
            assertThat(Stocks.await(spares)).isOne();
        }
        assertThat(kind.started).hasSize(3).noneMatch(Spare::isWaiting);
        assertThat(temporary).isEmptyDirectory();
        assertThat(kind.ask("late")).isEqualTo("none");
        assertThat(Stocks.await(spares)).isZero();
    }

    @Test
    void oneThatIsOutOfDateOrHasEndedIsPassedOver() throws Exception {
        Spares.Keeping keeping = spares.keep();
        try (keeping) {
            Echoes kind = new Echoes().stocked();
            kind.state = 1;
            assertThat(kind.ask("changed")).isEqualTo("none");
            assertThat(kind.started.get(0).isWaiting()).isFalse();

            Stocks.await(spares);
            kind.started.get(1).end();
            assertThat(kind.ask("ended")).isEqualTo("none");

            Stocks.await(spares);
            assertThat(kind.ask("again")).isEqualTo("#2 again");
        }
    }

    @Test
    void aKindThatCannotStartIsNotTriedAgainAndAgain() throws Exception {
        Spares.Keeping keeping = spares.keep();
        try (keeping) {
            Echoes kind = new Echoes();
            kind.program = temporary.resolve("missing");
            kind.stocked().stocked();

            assertThat(kind.started).hasSize(1);
        }
    }

    @Test
    void theKindThatWasAskedForLongestAgoMakesRoom() throws Exception {
        Spares.Keeping keeping = spares.keep();
        try (keeping) {
            Echoes first = new Echoes().stocked();
            Echoes second = new Echoes().stocked();
            assertThat(first.ask("again")).isEqualTo("#0 again");
            for (int i = 1; i < Spares.MOST_KINDS; i++) {
                new Echoes().stocked();
            }

            assertThat(Stocks.await(spares)).isEqualTo(Spares.MOST_KINDS);
            assertThat(first.ask("kept")).isEqualTo("#1 kept");
            assertThat(second.ask("dropped")).isEqualTo("none");
        }
    }

    @Test
    void noneIsStartedWhileAStepIsUnderWay() throws Exception {
        Spares.Keeping keeping = spares.keep();
        try (keeping) {
            Echoes kind = new Echoes();
            spares.perform(none -> {
                kind.ask("first");
                // This takes as long as a spare would have.
                try (Spare other = new Echoes().start()) {
                    other.perform(new byte[0]);
                }
                assertThat(kind.started).isEmpty();
                return Optional.empty();
            });

            assertThat(Stocks.await(spares)).isOne();
        }
    }

    @Test
    void anOldOneIsReplacedUntilItsKindIsNoLongerWanted() throws Exception {
        spares = new Spares(new Spares.Times(Duration.ZERO, Duration.ofMillis(100), Duration.ofSeconds(3)));
        Spares.Keeping keeping = spares.keep();
        try (keeping) {
            Echoes kind = new Echoes();
            while (kind.started.size() < 3) {
                kind.ask("keep it wanted");
                Thread.sleep(500);
            }
            while (Files.exists(kind.started.get(kind.started.size() - 1).folder()) || Stocks.await(spares) > 0) {
                Thread.sleep(50);
            }

            assertThat(kind.started).noneMatch(Spare::isWaiting);
        }
    }
}
