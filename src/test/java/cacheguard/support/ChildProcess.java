package cacheguard.support;

import static cacheguard.support.Eventually.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A program that runs beside the tests, logs to {@code target/logs} and never outlives this JVM. */
public final class ChildProcess implements AutoCloseable {

    private static final Set<String> NAMES = ConcurrentHashMap.newKeySet();

    private final Path log;
    private final Process process;

    /** Starts the command. Processes of the same name append to one log. */
    public ChildProcess(String name, List<String> command, Map<String, String> environment) {
        log = Unchecked.get(() -> Files.createDirectories(Path.of("target", "logs")))
                .resolve(name + ".log");
        // Tests read these logs, and an earlier run may have drawn the same port, and so the same name.
        if (NAMES.add(name)) {
            Unchecked.get(() -> Files.deleteIfExists(log));
        }
        ProcessBuilder builder = builder(command, environment).redirectOutput(Redirect.appendTo(log.toFile()));
        process = Unchecked.get(builder::start);
        LastWill killer = new LastWill("kill -KILL $(pgrep -P \"$1\") \"$1\"", Long.toString(process.pid()));
        process.onExit().thenRun(killer::revoke);
    }

    /** Runs a short command to its end and returns its output. Fails unless it succeeds. */
    public static String run(List<String> command, Map<String, String> environment) {
        return Unchecked.get(() -> {
            Process process = builder(command, environment).start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.waitFor() != 0) {
                throw new IllegalStateException(command + " failed:\n" + output);
            }
            return output.strip();
        });
    }

    private static ProcessBuilder builder(List<String> command, Map<String, String> environment) {
        List<String> located = new ArrayList<>(command);
        located.set(0, Programs.locate(command.get(0)));
        ProcessBuilder builder = new ProcessBuilder(located).redirectErrorStream(true);
        builder.environment().put("PATH", Programs.PATH);
        builder.environment().putAll(environment);
        return builder;
    }

    /** Waits until the probe answers true, failing at once with the log if the process ends first. */
    public void awaitReady(Callable<Boolean> probe) {
        eventually("the process that writes " + log + " is ready")
                .failFast(() -> {
                    if (!process.isAlive()) {
                        throw new AssertionError("The process ended while starting:\n" + log());
                    }
                })
                .ignoreExceptions()
                .until(probe);
    }

    public String log() {
        return Unchecked.get(() -> new String(Files.readAllBytes(log), UTF_8));
    }

    public long pid() {
        return process.pid();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    /** Stops the process and its children in their tracks. Their sockets stay open and silent. */
    public void freeze() {
        signal("STOP", Stream.of(process.toHandle()));
        signal("STOP", process.descendants());
    }

    public void thaw() {
        signal("CONT", family());
    }

    void thawOr(Runnable startAgain) {
        if (isAlive()) {
            thaw();
        } else {
            startAgain.run();
        }
    }

    /** Asks the process to end, with a signal such as {@code TERM}, and waits until it has. */
    public void stop(String signal) {
        thaw();
        signal(signal, Stream.of(process.toHandle()));
        if (!Unchecked.get(() -> process.waitFor(1, TimeUnit.MINUTES))) {
            kill();
            throw new AssertionError("The process ignored SIG" + signal + "; see " + log);
        }
    }

    public void kill() {
        family().toList().forEach(ProcessHandle::destroyForcibly);
        Unchecked.run(process::waitFor);
    }

    @Override
    public void close() {
        kill();
    }

    private Stream<ProcessHandle> family() {
        return Stream.concat(process.descendants(), Stream.of(process.toHandle()));
    }

    private static void signal(String signal, Stream<ProcessHandle> targets) {
        List<String> ids = targets.filter(ProcessHandle::isAlive)
                .map(target -> Long.toString(target.pid()))
                .toList();
        // A target may end by itself at any moment, which is no failure.
        run(List.of("sh", "-c", "kill -" + signal + " " + String.join(" ", ids) + " || true"), Map.of());
    }
}
