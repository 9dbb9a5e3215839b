package dev.joulebox.analyzer.export;

import com.github.packageurl.PackageURL;
import dev.joulebox.analyzer.Host;
import dev.joulebox.corpus.distro.Identity;
import dev.joulebox.policy.Arch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A kernel's package URLs, as scanners write them. Each names this build and no other: headers and tools, which every
 * flavour shares, are not among them.
 */
final class KernelPackages {
    /** Trivy's name for a distribution, where it is not grype's. */
    private static final Map<String, String> TRIVY_NAMESPACES = Map.of("almalinux", "alma", "amzn", "amazon");

    private KernelPackages() {}

    static List<String> of(Host host) {
        // Syft calls any kernel image that it finds linux-kernel, and reads the release from it.
        String release =
                host.kernel().toString().replaceFirst("^[vV]", "").replaceFirst("^(\\d+\\.\\d+)(?=$|-rc)", "$1.0");
        List<String> purls = new ArrayList<>(List.of("pkg:generic/linux-kernel@" + Identifiers.encode(release)));
        host.kernel()
                .identity()
                .flatMap(Identity::purl)
                .flatMap(VexProduct::purl)
                .ifPresent(image -> purls.addAll(ofDistribution(image, host)));
        return purls;
    }

    private static List<String> ofDistribution(PackageURL image, Host host) {
        String namespace = Objects.requireNonNull(image.getNamespace());
        // One name and version is built for each architecture, and a flaw may be absent from only one of those builds.
        String qualifier = host.arch()
                .map(arch -> architecture(image.getType(), arch))
                .filter(arch -> !image.getName().endsWith("-" + arch))
                .map(arch -> "?arch=" + arch)
                .orElse("");
        return Stream.of(namespace, TRIVY_NAMESPACES.getOrDefault(namespace, namespace))
                .distinct()
                .flatMap(spelling -> names(namespace, image.getName()).stream()
                        .map(name -> "pkg:" + image.getType() + "/" + spelling + "/" + Identifiers.encode(name) + "@"
                                + Identifiers.encode(image.getVersion()) + qualifier))
                .toList();
    }

    /** The packages that the build's image and modules are split into. */
    private static List<String> names(String distribution, String image) {
        return switch (distribution) {
            case "debian" -> List.of(image, image + "-unsigned");
            case "ubuntu" ->
                Stream.of("image", "image-unsigned", "modules", "modules-extra")
                        .map(part -> image.replaceFirst("image", part))
                        .toList();
            case "redhat", "almalinux", "rocky" ->
                Stream.of("", "-core", "-modules", "-modules-core", "-modules-extra")
                        .map(part -> image + part)
                        .toList();
            case "amzn" -> List.of(image, image + "-modules-extra");
            default -> List.of(image);
        };
    }

    private static String architecture(String type, Arch arch) {
        if (!type.equals("deb")) {
            return arch.toString();
        }
        return switch (arch) {
            case X86_64 -> "amd64";
            case AARCH64 -> "arm64";
        };
    }
}
