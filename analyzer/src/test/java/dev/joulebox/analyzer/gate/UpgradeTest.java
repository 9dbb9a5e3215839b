package dev.joulebox.analyzer.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.corpus.KernelRelease;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UpgradeTest {
    @ParameterizedTest
    @CsvSource({
        "4.18.0-553.el8_10.x86_64, 4.18.0-553.5.1.el8_10.x86_64",
        "3.10.0-1160.el7.x86_64, 3.10.0-1160.2.1.el7.x86_64",
        "5.14.0-427.42.1.el9_4.x86_64, 5.14.0-503.11.1.el9_5.x86_64",
        "5.14.0-427.13.1.el9_4.x86_64, 5.14.0-427.13.1.el9_4.0.1.x86_64",
        "6.12.90+deb13-cloud-amd64, 6.12.90+deb13.1-cloud-amd64",
        "6.1.0-0.deb11.21-amd64, 6.1.0-22-amd64",
        "6.1.0-9-amd64, 6.1.0-10-amd64",
        "6.8.0-1009-aws, 6.8.0-1063-aws",
        "5.14.21-150500.53-default, 5.14.21-150500.55.7-default",
        "6.1.159-181.297.amzn2023.x86_64, 6.1.159-182.297.amzn2023.x86_64",
        "6.6.43.1-7.azl3, 6.6.44.1-1.azl3"
    })
    void aBaselineServesALaterPackageAndNoEarlierOne(String earlier, String later) {
        assertThat(Upgrade.whyUnrelated(KernelRelease.parse(earlier), KernelRelease.parse(later)))
                .isEmpty();
        assertThat(Upgrade.whyUnrelated(KernelRelease.parse(later), KernelRelease.parse(earlier)))
                .contains("which is an older build");
    }
}
