package dev.joulebox.python.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.python.translate.Imports;
import dev.joulebox.python.translate.Outline;
import dev.joulebox.python.translate.Unit;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class LibrarySourcesTest {
    private static Outline outline(LibrarySources sources, String module) throws IOException {
        LibrarySources.Source source = sources.read(module);
        return Unit.ofLibrary(module, source.file(), source.text()).outline();
    }

    @Test
    void everyEditFitsAndLeavesPython() throws IOException {
        var sources = new LibrarySources();

        assertThat(sources.edits.files()).isNotEmpty();
        for (String file : sources.edits.files()) {
            String module = file.replaceFirst("(/__init__)?\\.py$", "").replace('/', '.');
            assertThat(outline(sources, module).parts()).as(file).isNotEmpty();
        }
    }

    /** A condition on a name that has gone would grant a right in silence. */
    @Test
    void everyConditionNamesAFunctionThatExists() throws IOException {
        var sources = new LibrarySources();

        for (String line : sources.conditions
                .lines()
                .filter(each -> each.matches("\\w.* \\| .*"))
                .toList()) {
            String name = line.substring(0, line.indexOf(' '));
            String module = name;
            while (!sources.has(module)) {
                module = Imports.parent(module);
            }
            assertThat(outline(sources, module).parts()).containsKey(name.substring(module.length() + 1));
        }
    }

    @Test
    void anEditKeepsTheLinesBelowItInPlace() {
        var edits = new AnchoredEdits("@ a.py\n? def old():\n~ x = 1\n= def new(): pass\\n\n");

        assertThat(edits.apply("a.py", "def old():\n    a\n    b\nx = 1\n")).isEqualTo("def new(): pass\n\n\nx = 1\n");
        assertThatThrownBy(() -> edits.apply("a.py", "x = 1\n")).hasMessageContaining("exactly once");
    }
}
