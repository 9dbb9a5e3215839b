package dev.joulebox.policy.format;

import dev.joulebox.policy.PolicyException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The reader of one format. {@code dev.joulebox.policy.io.Formats} lists them. */
public abstract class PolicyFormat {
    /** The policies of a file whose format is known. What is wrong with it from here on is wrong with a policy. */
    public interface Policies {
        void into(PolicySource.Sink sink) throws PolicyException;
    }

    /** As in {@code --policy-format}. */
    public final String name;

    /** Fits "the file is ...". */
    public final String description;

    /** Regular expressions that show a text which does not parse to be a damaged policy of this format. */
    public final List<String> telltales;

    protected PolicyFormat(String name, String description, String... telltales) {
        this.name = name;
        this.description = description;
        this.telltales = List.of(telltales);
    }

    /** Absent if the file is of another format, or of none. */
    public abstract Optional<? extends Policies> recognise(PolicyFile file) throws PolicyException;

    /**
     * Hands on the policy that several of a folder's files make together, and returns those files. Each of the others
     * is then read by itself.
     */
    public List<Path> gather(Path folder, String subject, List<Path> files, PolicySource.Sink sink)
            throws PolicyException {
        return List.of();
    }
}
