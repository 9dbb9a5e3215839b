package dev.joulebox.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.testing.Needs;
import dev.joulebox.testing.Repository;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Model.CommandSpec;

/** The man pages and completions, read by the programs that they are for. */
class ShellHelpTest {
    private static final Path SHARE = Shipped.FOLDER.resolve("share");

    @Test
    void everyCommandHasAManPageThatRendersCleanlyWithAllItsOptions() throws IOException {
        String groff = Needs.program("groff").toString();
        for (CommandSpec root : Commands.in(Repository.root())) {
            for (CommandSpec command : Commands.withSubcommands(root)) {
                Output page = Output.of(
                        SHARE,
                        groff,
                        "-man",
                        "-ww",
                        "-k",
                        "-Tutf8",
                        "-P-cbou",
                        "man/man1/" + ManPage.name(command) + ".1");
                assertThat(page.succeeded()).contains(command.qualifiedName()).doesNotContain("%n", "${", "@|");
                assertThat(page.err()).isEmpty();
                Commands.options(command)
                        .forEach(option -> assertThat(page.out()).contains(option.names()));
            }
        }
        assertThat(SHARE.resolve("man/man1/joulebox-assess-policy-diff.1")).exists();
        assertThat(SHARE.resolve("man/man1/joulebox-run.1")).content().contains("EXIT STATUS", "a policy violation");
    }

    @Test
    void bashCompletesSubcommandsAndOptions() throws IOException {
        String script = """
                . bash-completion/completions/joulebox-assess
                COMP_LINE=$1; read -ra COMP_WORDS <<<"$1"; COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                read -ra spec < <(complete -p joulebox-assess); "${spec[-2]}"; echo "${COMPREPLY[@]}"
                """;
        assertThat(Output.of(SHARE, "bash", "-c", script, "-", "joulebox-assess expl")
                        .succeeded())
                .isEqualTo("explain\n");
        assertThat(Output.of(SHARE, "bash", "-c", script, "-", "joulebox-assess gate --base")
                        .succeeded())
                .isEqualTo("--baseline\n");
    }

    @Test
    void fishCompletesSubcommandsAndOptions() throws IOException {
        String script = "source fish/vendor_completions.d/joulebox-assess.fish; function joulebox-assess; end;"
                + " complete -C 'joulebox-assess policy di'; complete -C 'joulebox-assess gate --base'";
        assertThat(Output.of(SHARE, Needs.program("fish").toString(), "--no-config", "-c", script)
                        .succeeded())
                .contains("diff\t", "--baseline\t");
    }

    @Test
    void zshCompletesSubcommandsAndOptions() throws IOException {
        // Completion needs a terminal. The marker is typed in two parts, so that only its output matches.
        String script = """
                zmodload zsh/zpty; zpty shell zsh -f -i
                zpty -w shell 'fpath=($PWD/zsh/site-functions $fpath); autoload compinit; compinit -u -D; PS1=; joulebox-assess() echo got: $@'
                zpty -w shell $'joulebox-assess poli\\tdi\\t'
                zpty -w shell $'joulebox-assess gate --base\\t'
                zpty -w shell 'echo EN""D'
                zpty -r -m shell seen '*END*'; print -r -- $seen
                """;
        assertThat(Output.of(SHARE, Needs.program("zsh").toString(), "-f", "-c", script)
                        .succeeded())
                .contains("got: policy diff", "got: gate --baseline");
    }
}
