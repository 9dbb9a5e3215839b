package dev.joulebox.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.testing.Repository;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class TutorialTest {
    /** {@code sync} would reach the publishers, so it is left out, and the gate must then fail for want of data. */
    @Test
    void aNewcomerCanFollowItToTheEnd() throws IOException {
        Newcomer user = new Newcomer().withGoBuildCache();
        String steps = String.join(
                        "",
                        Markdown.read(Repository.root().resolve("docs/tutorial.md"))
                                .blocks("sh"))
                .replace("joulebox-assess sync\n", "")
                .replace("joulebox-assess gate\n", "joulebox-assess gate || echo \"gate: $?\"\n");
        assertThat(steps).doesNotContain("sync");

        Output output = user.run("PATH=\"$1/bin:$PATH\"; mkdir work; cd work\n" + steps, Shipped.FOLDER);

        assertThat(output.succeeded())
                .containsSubsequence(
                        "Joulebox assessment of",
                        "Records",
                        "Version",
                        "Built",
                        "hello",
                        "CVE-2026-43499",
                        "Joulebox advice for",
                        "web/app",
                        "RuntimeDefault",
                        "web/app",
                        "Gate FAILED",
                        "gate: 1");
        assertThat(user.home().resolve("work/joulebox.yaml")).content().contains("web.yaml", "containerd:2.1");
        assertThat(user.home().resolve("work/.github/workflows")).isNotEmptyDirectory();
        assertThat(user.home().resolve("work/page/public/index.html")).content().contains("6.18.56");
    }
}
