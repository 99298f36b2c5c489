package cacheguard.support;

import java.lang.ProcessBuilder.Redirect;

/**
 * A shell command that runs when this JVM ends. A shutdown hook would miss SIGKILL, so a shell waits instead for the
 * end of a pipe that only this JVM holds.
 */
final class LastWill {

    private final Process shell;

    LastWill(String script, String argument) {
        shell = Unchecked.get(
                () -> new ProcessBuilder("sh", "-c", "trap '' HUP INT TERM; read _; " + script, "sh", argument)
                        .redirectErrorStream(true)
                        .redirectOutput(Redirect.DISCARD)
                        .start());
    }

    void execute() {
        Unchecked.run(() -> {
            shell.getOutputStream().close();
            shell.waitFor();
        });
    }

    void revoke() {
        // Through the handle, which unlike the process leaves the pipe open.
        shell.toHandle().destroyForcibly();
    }
}
