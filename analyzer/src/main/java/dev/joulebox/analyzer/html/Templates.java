package dev.joulebox.analyzer.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.text.TextInput;
import dev.joulebox.plumbing.Digests;
import dev.joulebox.plumbing.Inert;
import dev.joulebox.plumbing.Io;
import freemarker.cache.StringTemplateLoader;
import freemarker.core.HTMLOutputFormat;
import freemarker.core.ParseException;
import freemarker.core.TemplateClassResolver;
import freemarker.template.Configuration;
import freemarker.template.TemplateException;
import freemarker.template.TemplateExceptionHandler;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The files of {@code report-templates/}, each of which a user's folder can replace. A template sees plain data alone,
 * can reach no Java class, and escapes all that it prints. A page is {@link Inert}.
 */
public final class Templates {
    private static final int MAX_BYTES = 4 << 20;
    private static final JsonMapper MAPPER = new JsonMapper();

    private final Optional<Path> overrides;
    private final Configuration freemarker = new Configuration(Configuration.VERSION_2_3_34);

    public Templates(Optional<Path> overrides) throws CorpusException {
        if (overrides.isPresent() && !Files.isDirectory(overrides.get())) {
            throw new CorpusException(overrides.get().toString(), "", "--templates needs a folder, and this is none");
        }
        this.overrides = overrides;
        freemarker.setTemplateLoader(new Loader());
        freemarker.setOutputFormat(HTMLOutputFormat.INSTANCE);
        freemarker.setLocale(Locale.US);
        freemarker.setLocalizedLookup(false);
        freemarker.setNewBuiltinClassResolver(TemplateClassResolver.ALLOWS_NOTHING_RESOLVER);
        freemarker.setTemplateExceptionHandler(TemplateExceptionHandler.RETHROW_HANDLER);
        freemarker.setLogTemplateExceptions(false);
    }

    /** Records and lists of them, as the maps and lists that a template reads. */
    public static Object data(Object view) {
        return MAPPER.convertValue(view, Object.class);
    }

    /** How a Content-Security-Policy names an inline style or script. */
    public static String hash(String inline) {
        return "sha256-" + Base64.getEncoder().encodeToString(Digests.sha256().digest(inline.getBytes(UTF_8)));
    }

    public String render(String name, Map<String, ?> model) throws CorpusException {
        StringWriter page = new StringWriter();
        try {
            freemarker.getTemplate(name).process(model, page);
            return Inert.MARKUP.apply(page.toString());
        } catch (TemplateException e) {
            String file = shown(Objects.requireNonNullElse(e.getTemplateSourceName(), name));
            throw new CorpusException(file, "line " + e.getLineNumber(), summary(e.getMessageWithoutStackTop()));
        } catch (ParseException e) {
            throw new CorpusException(
                    shown(e.getTemplateName()), "line " + e.getLineNumber(), summary(e.getEditorMessage()));
        } catch (IOException e) {
            throw new CorpusException(shown(name), e);
        }
    }

    /** A style sheet, script or image, as it is. */
    public String asset(String name) throws CorpusException {
        return find(name).orElseThrow(() -> new IllegalStateException("the build lacks " + name));
    }

    private Optional<String> find(String name) throws CorpusException {
        Optional<Path> own = own(name);
        if (own.isPresent()) {
            return Optional.of(TextInput.read(own.get(), MAX_BYTES));
        }
        try (InputStream bundled = Templates.class.getResourceAsStream("templates/" + name)) {
            return bundled == null ? Optional.empty() : Optional.of(Io.text(bundled.readAllBytes()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Optional<Path> own(String name) {
        return overrides.map(folder -> folder.resolve(name)).filter(Files::exists);
    }

    private String shown(String name) {
        return own(name).map(Path::toString).orElse("report-templates/" + name);
    }

    /** Freemarker follows the cause with tips and a stack of templates. */
    private static String summary(String message) {
        return message.split("\n\\s*\n|\n----", 2)[0].replaceAll("\\s+", " ").strip();
    }

    /** Freemarker has already refused any name that leads out of the folder. */
    private final class Loader extends StringTemplateLoader {
        @Override
        public @Nullable Object findTemplateSource(String name) {
            try {
                find(name).ifPresent(text -> putTemplate(name, text, 0));
            } catch (CorpusException e) {
                throw new UncheckedIOException(new IOException(e.getMessage(), e));
            }
            return super.findTemplateSource(name);
        }
    }
}
