package dev.joulebox.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.testing.Needs;
import dev.joulebox.testing.Repository;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What is committed, with no cache at all: Maven downloads everything, and Go compiles its library. */
@Tag("opt-in")
class CloneTest {
    @Test
    void aNewcomersCloneBuildsItselfAndEveryPartWorks() throws IOException {
        Needs.program("git");
        Path maven = Needs.program("mvn").toRealPath().getParent();
        Newcomer user = new Newcomer().with("PATH", maven + ":/usr/local/bin:/usr/bin:/bin");
        // Java takes the home from the password file, and not from HOME.
        user.with("JAVA_TOOL_OPTIONS", "-Duser.home=\"" + user.home() + "\"");
        Path bundle = user.home().resolveSibling("joulebox.bundle");
        Output.of(Repository.root(), "git", "bundle", "create", bundle.toString(), "HEAD")
                .succeeded();
        assertThat(user.home()).isEmptyDirectory();

        user.run("git clone -q --bare \"$1\" origin.git; git clone -q \"file://$HOME/origin.git\" joulebox", bundle)
                .succeeded();
        user.usesEveryPartOf(user.home().resolve("joulebox"));

        assertThat(user.run("git -C joulebox status --porcelain").succeeded()).isEmpty();
        assertThat(user.home().resolve(".m2/repository/info/picocli")).exists();
        assertThat(user.home().resolve(".m2/repository/org/codehaus/mojo/license-maven-plugin"))
                .doesNotExist();
        assertThat(user.home().resolve(".m2/repository/org/cyclonedx/cyclonedx-maven-plugin"))
                .doesNotExist();
        assertThat(user.home().resolve("joulebox/support/release/target")).doesNotExist();
    }
}
