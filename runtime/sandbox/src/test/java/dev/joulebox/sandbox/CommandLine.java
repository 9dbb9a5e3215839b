package dev.joulebox.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The launcher's three files in a folder, for tests that start it themselves. */
record CommandLine(Path folder) {
    static CommandLine prepare(Path folder, String bundle, Launch launch, long supervisor) throws IOException {
        Files.writeString(folder.resolve("bundle"), bundle);
        Files.writeString(
                folder.resolve("request"),
                launch.request().put("supervisor", supervisor).toString());
        return new CommandLine(folder);
    }

    /** For a shell whose working directory is the folder. */
    static String words() {
        return Rig.LAUNCHER + " bundle request result";
    }

    ProcessBuilder shell(String script) {
        return new ProcessBuilder("/bin/sh", "-c", script).directory(folder.toFile());
    }

    Termination outcome() throws IOException {
        return ResultJson.read(
                        Files.readAllBytes(folder.resolve("result")),
                        Rig.standard().limits().orElseThrow())
                .outcome();
    }
}
