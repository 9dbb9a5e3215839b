package dev.joulebox.cli;

import dev.joulebox.toolchain.ProgramFiles;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** The PROGRAM of a command line. */
final class Programs {
    static final String DESCRIPTION = "A .go file, the folder of a main package, or a .py file.";

    private Programs() {}

    /** Refuses an output, as {@code name} calls it, that is one of the program's own files. */
    static void protect(CommandSpec command, Path program, String name, Path output) throws IOException {
        if (ProgramFiles.include(program, output)) {
            throw new ParameterException(
                    command.commandLine(),
                    name + " would overwrite a file of the program " + program
                            + ". Nothing was done; write to another place");
        }
    }

    /** A file's name without its extension, or a folder's name. */
    static String nameOf(Path program) {
        Path name = program.toAbsolutePath().normalize().getFileName();
        return name == null ? "guest" : name.toString().replaceFirst("(?i)(?<=.)\\.(go|py)$", "");
    }
}
