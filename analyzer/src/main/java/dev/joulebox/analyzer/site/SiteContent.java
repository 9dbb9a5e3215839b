package dev.joulebox.analyzer.site;

import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.CveId;
import dev.joulebox.corpus.text.TextInput;
import dev.joulebox.corpus.yaml.YamlNode;
import dev.joulebox.plumbing.Io;
import dev.joulebox.plumbing.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The files of {@code site/}. A user's folder replaces the chart's data whole, and the rest key by key. */
public final class SiteContent {
    private static final String SETTINGS = "site.yaml";
    private static final String COPY = "copy.yaml";
    private static final String COUNTS = "cve-counts.csv";
    private static final int VERSION = 1;
    private static final int MAX_BYTES = 1 << 20;

    final String publisher;

    /** Empty when there is none. */
    final String contact;

    final List<CveId> cases;
    final Copy copy;
    final List<Quarter> quarters;

    private SiteContent(Optional<Path> folder) throws CorpusException {
        YamlNode defaults = YamlNode.parse("site/" + SETTINGS, bundled(SETTINGS));
        YamlNode settings = yaml(own(folder, SETTINGS))
                .orElse(defaults)
                .requireVersion("siteVersion", VERSION)
                .allowOnly("siteVersion", "publisher", "contact", "cases");
        publisher = settings.find("publisher").orElse(defaults.get("publisher")).text();
        Optional<YamlNode> link = settings.find("contact");
        contact = link.isPresent() ? link.get().as(SiteContent::contact) : "";
        cases = cases(settings.find("cases").orElse(defaults.get("cases")));
        copy = new Copy(YamlNode.parse("site/" + COPY, bundled(COPY)), yaml(own(folder, COPY)));
        Optional<Path> counts = own(folder, COUNTS);
        quarters = counts.isPresent()
                ? QuarterTable.read(counts.get().toString(), TextInput.read(counts.get(), MAX_BYTES))
                : QuarterTable.read("site/" + COUNTS, bundled(COUNTS));
    }

    public static SiteContent load(Optional<Path> folder) throws CorpusException {
        if (folder.isPresent()
                && Stream.of(SETTINGS, COPY, COUNTS)
                        .allMatch(name -> own(folder, name).isEmpty())) {
            throw new CorpusException(
                    folder.get().toString(),
                    "",
                    "--content needs a folder that holds " + SETTINGS + ", " + COPY + " or " + COUNTS);
        }
        return new SiteContent(folder);
    }

    /** Whether the chart counts what the bundled one does: each verified figure is from one of that one's sources. */
    boolean extendsBundledChart() throws CorpusException {
        List<String> sources = Chart.of(quarters).sources();
        return !sources.isEmpty()
                && Chart.of(QuarterTable.read("site/" + COUNTS, bundled(COUNTS)))
                        .sources()
                        .containsAll(sources);
    }

    public boolean hasContact() {
        return !contact.isEmpty();
    }

    private static String contact(String text) {
        String link = text.strip();
        if (link.matches("[^\\s@:/]+@[^\\s@:/]+")) {
            return "mailto:" + link;
        }
        if (!SiteCheck.isOutsideLink(link)) {
            throw new IllegalArgumentException(
                    Text.quote(text) + " is neither an email address nor a link that begins with https://");
        }
        return link;
    }

    private static List<CveId> cases(YamlNode list) throws CorpusException {
        List<CveId> ids = new ArrayList<>();
        for (YamlNode item : list.list()) {
            CveId id = item.as(CveId::parse);
            if (ids.contains(id)) {
                throw item.error(id + " is listed twice");
            }
            ids.add(id);
        }
        return List.copyOf(ids);
    }

    private static Optional<Path> own(Optional<Path> folder, String name) {
        return folder.flatMap(path -> Stream.of(name, name.replace(".yaml", ".yml"))
                .map(path::resolve)
                .filter(Files::exists)
                .findFirst());
    }

    private static Optional<YamlNode> yaml(Optional<Path> file) throws CorpusException {
        return file.isEmpty()
                ? Optional.empty()
                : Optional.of(YamlNode.parse(file.get().toString(), TextInput.read(file.get(), MAX_BYTES)));
    }

    private static String bundled(String name) {
        try (InputStream in = SiteContent.class.getResourceAsStream("content/" + name)) {
            return Io.text(Objects.requireNonNull(in, name).readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
