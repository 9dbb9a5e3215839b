package dev.joulebox.analyzer.scan;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Scope;
import dev.joulebox.corpus.Corpus;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.CveId;
import dev.joulebox.plumbing.Io;
import dev.joulebox.plumbing.Text;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The ids of {@code --only}. Where it is in doubt an id is kept, and may be the kernel's. */
public final class ScannerList {
    private static final int MAX_TEXT_BYTES = 64 << 20;
    private static final int SNIFFED_BYTES = 4096;
    private static final int MAX_IDS = 200_000;

    /** A start that is cut inside a character reads as Windows-1252, mark and all. */
    private static final Pattern JSON = Pattern.compile("(\u00ef\u00bb\u00bf)?\\s*(\\{|\\[\\s*\\{)");

    private static final Pattern SCANNERS_KEY = Pattern.compile("\"(matches|VulnerabilityID)\"\\s*:");
    private static final Pattern COMMENT = Pattern.compile("\\s*#(?![\\d,;\\t])");

    /** The groups are loose, so that a mistyped id is seen. */
    private static final Pattern CVE =
            Pattern.compile("(?i)CVE(?:-(\\d+)-|[-\\h]?(\\d{4})[-\\h](?=\\d{4}))(\\d+(?:[a-z]\\d*+(?![a-z]))?)");

    /** Word processors turn a hyphen into a dash, and file names into an underscore. */
    private static final Pattern DASH = Pattern.compile("[\\p{Pd}\\u2212_]");

    private static final Pattern ADVISORY = Pattern.compile("(?i)\\b(GHSA(-\\w{4}){3}"
            + "|(DSA|DLA|USN|LSN|RHSA|RLSA|ALSA|ELSA|ALAS\\w*|SUSE-SU|GO|PYSEC|RUSTSEC|TEMP)-\\d[\\w:-]*)");

    private final String file;
    private final Map<String, Set<String>> packages = new HashMap<>();
    private final Set<String> mayBeKernel = new HashSet<>();

    private ScannerList(String file) {
        this.file = file;
    }

    /** The file is read once, so it may be a pipe. */
    public static ScannerList read(Path file, Consumer<String> warn) throws CorpusException {
        ScannerList list = new ScannerList(file.toString());
        try (InputStream rest = Files.newInputStream(file)) {
            byte[] start = rest.readNBytes(SNIFFED_BYTES);
            InputStream in = new SequenceInputStream(new ByteArrayInputStream(start), rest);
            if (JSON.matcher(Io.text(start)).lookingAt()) {
                ScannerJson.read(file.toString(), in, list, warn);
            } else {
                byte[] bytes = in.readNBytes(MAX_TEXT_BYTES);
                if (in.read() >= 0) {
                    throw new CorpusException(list.file, "", "larger than the limit of " + Text.size(MAX_TEXT_BYTES));
                }
                list.text(Io.text(bytes));
            }
        } catch (IOException e) {
            throw new CorpusException(file.toString(), e);
        }
        return list;
    }

    /** Every id counts, in whichever column: exports differ too much for a header to say which hold them all. */
    private void text(String text) throws CorpusException {
        if (text.indexOf('\0') >= 0) {
            throw new CorpusException(file, "", "this is not text. Unpack it, or save the spreadsheet as CSV");
        } else if (SCANNERS_KEY.matcher(text).find()) {
            throw new CorpusException(file, "line 1", "other text precedes the scanner's JSON; remove it");
        }
        List<String> lines = Normalizer.normalize(text, Normalizer.Form.NFKC)
                .replaceAll("\\p{Cf}|\\e\\[[\\d;]*m", "")
                .lines()
                .toList();
        for (int i = 0; i < lines.size(); i++) {
            if (!COMMENT.matcher(lines.get(i)).lookingAt()) {
                line(lines.get(i), i + 1);
            }
        }
        if (packages.isEmpty()) {
            throw new CorpusException(file, "", "it holds no CVE id; one looks like CVE-2026-43499");
        }
    }

    private void line(String line, int number) throws CorpusException {
        boolean found = false;
        Matcher cve = CVE.matcher(DASH.matcher(line).replaceAll("-"));
        while (cve.find()) {
            String id = "CVE-" + (cve.group(1) == null ? cve.group(2) : cve.group(1)) + "-" + cve.group(3);
            if (CveId.tryParse(id).isPresent()) {
                add(id, "", true);
                found = true;
            } else if (!line.startsWith("...", cve.end())) {
                throw new CorpusException(
                        file,
                        "line " + number,
                        Text.quote(cve.group()) + " is not a CVE id; one looks like CVE-2026-43499");
            }
        }
        Matcher advisory = ADVISORY.matcher(line);
        while (!found && advisory.find()) {
            add(advisory.group(), "", true);
        }
    }

    void add(String id, String foundIn, boolean ofKernel) throws CorpusException {
        String name = CveId.tryParse(id).map(CveId::toString).orElse(id.strip());
        Set<String> names = packages.computeIfAbsent(name, key -> new TreeSet<>());
        if (!foundIn.isEmpty()) {
            names.add(foundIn);
        }
        if (ofKernel) {
            mayBeKernel.add(name);
        }
        if (packages.size() > MAX_IDS) {
            throw new CorpusException(file, "", String.format(Locale.ROOT, "more than the limit of %,d ids", MAX_IDS));
        }
    }

    /** The findings of these CVEs alone, and an answer for every id. */
    public Assessment narrow(Assessment assessment) {
        Set<CveId> ids = new HashSet<>();
        List<Scope.Listed> listed = new ArrayList<>();
        packages.forEach((id, names) -> {
            CveId.tryParse(id).ifPresent(ids::add);
            listed.add(new Scope.Listed(id, answer(id, assessment.corpus()), List.copyOf(names)));
        });
        listed.sort(Comparator.comparing(
                        (Scope.Listed each) -> CveId.tryParse(each.id()).orElse(null),
                        Comparator.nullsLast(Comparator.naturalOrder()))
                .thenComparing(Scope.Listed::id));
        return assessment.only(ids).within(assessment.scope().limitedTo(listed));
    }

    private Scope.Answer answer(String id, Corpus corpus) {
        Optional<CveId> cve = CveId.tryParse(id);
        if (cve.flatMap(corpus::find).isPresent()) {
            return Scope.Answer.ASSESSED;
        } else if (cve.isPresent() && corpus.rejected().contains(cve.get())) {
            return Scope.Answer.REJECTED;
        }
        return mayBeKernel.contains(id) ? Scope.Answer.NO_RECORD : Scope.Answer.NOT_KERNEL;
    }
}
