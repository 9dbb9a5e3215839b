package dev.joulebox.assess.init;

import dev.joulebox.assess.options.UsageException;
import dev.joulebox.plumbing.Io;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;

/**
 * The gate as a CI job, at the top of the repository.
 *
 * @param next what is left for the user to do
 */
public record CiJob(Path file, String text, String next) {
    private static final String GITLAB_OWN = ".gitlab/joulebox.yml";

    /** It prints as its word in {@code --ci}. */
    public enum Service {
        GITHUB,
        GITLAB;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** For a project file, which need not exist yet. */
    public static CiJob of(Service service, Path project) throws IOException {
        Path folder = project.resolveSibling("");
        Path place = folder.toRealPath();
        Path top = topOfRepository(place);
        String fromTop = top.relativize(place).resolve(project.getFileName()).toString();
        if (!fromTop.matches("[\\w./+-]+")) {
            throw new UsageException("--ci: a job's commands would need quotes around " + fromTop
                    + ". Keep the project file in a folder with a plain name");
        }
        String text;
        try (InputStream in = Objects.requireNonNull(CiJob.class.getResourceAsStream(service + ".yml"))) {
            text = Io.text(in.readAllBytes()).replace("@PROJECT@", top.equals(place) ? "" : " --project=" + fromTop);
        }
        Path root = top.equals(place) ? folder : top;
        String next = "Set the CI variable JOULEBOX_REPOSITORY to where you keep Joulebox.";
        if (service == Service.GITHUB) {
            return new CiJob(root.resolve(".github/workflows/joulebox.yml"), text, next);
        }
        Path pipeline = root.resolve(".gitlab-ci.yml");
        return Files.exists(pipeline, LinkOption.NOFOLLOW_LINKS)
                ? new CiJob(
                        root.resolve(GITLAB_OWN),
                        text,
                        next + " Add `include: " + GITLAB_OWN + "` to " + pipeline + ".")
                : new CiJob(pipeline, text, next);
    }

    private static Path topOfRepository(Path folder) {
        for (Path each = folder; each != null; each = each.getParent()) {
            if (Files.exists(each.resolve(".git"))) {
                return each;
            }
        }
        return folder;
    }
}
