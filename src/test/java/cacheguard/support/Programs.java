package cacheguard.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Finds programs where the scripts do, so that a test runs from plain Maven or an IDE with no PATH set up. */
final class Programs {

    static final String PATH = Unchecked.get(() -> {
        Process shell = new ProcessBuilder(
                        "bash", "-c", "source scripts/lib/programs.sh && locate_all && echo \"$PATH\"")
                .redirectError(Redirect.INHERIT)
                .start();
        String path = new String(shell.getInputStream().readAllBytes(), UTF_8).strip();
        if (shell.waitFor() != 0) {
            throw new IllegalStateException("Run the tests with the project's root as the working directory.");
        }
        return path;
    });

    private Programs() {}

    /** A process builder would search this JVM's PATH, not the one that it is given. */
    static String locate(String program) {
        if (program.contains("/")) {
            return program;
        }
        return Stream.of(PATH.split(":"))
                .map(directory -> Path.of(directory, program))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        program + " is neither on PATH nor in .local/programs. scripts/test installs what is missing."))
                .toString();
    }
}
