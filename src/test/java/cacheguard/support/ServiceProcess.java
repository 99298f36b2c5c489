package cacheguard.support;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** One instance of the packaged service, as a process of its own. It keeps its ports across restarts. */
public final class ServiceProcess implements AutoCloseable {

    // A small heap and no optimising compiler, so that several start quickly on a small machine.
    private static final List<String> COMMAND = List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xms128m",
            "-Xmx256m",
            "-XX:TieredStopAtLevel=1",
            "-XX:ReservedCodeCacheSize=128m",
            "-XX:+UseSerialGC");

    static final String JAR = "/target/quarkus-app/quarkus-run.jar";

    private final Endpoint endpoint = Endpoint.onFreePorts();
    private final Map<String, String> environment = new HashMap<>();
    private String project = ".";
    private ChildProcess process;

    /** Prepares an instance without starting it. */
    public ServiceProcess(Database database, String redisUri) {
        with(endpoint.settings(database, redisUri));
    }

    /** Sets a setting for the next start, by its property name or its variable name. It is passed as a variable. */
    public ServiceProcess with(String name, String value) {
        environment.put(variable(name), value);
        return this;
    }

    public ServiceProcess with(Map<String, String> settings) {
        settings.forEach(this::with);
        return this;
    }

    public ServiceProcess without(String name) {
        environment.remove(variable(name));
        return this;
    }

    /** Takes back the longer timeouts of {@link Patience}, for a test of what a deployment really does. */
    public ServiceProcess shipped() {
        Patience.SETTINGS.keySet().forEach(name -> environment.remove(variable(name)));
        return this;
    }

    /** Runs the service that another folder holds. */
    public ServiceProcess builtIn(String otherProject) {
        project = otherProject;
        return this;
    }

    public ServiceProcess start() {
        return launch().awaitReady();
    }

    /** Starts without waiting, so that several can start at once. */
    public ServiceProcess launch() {
        return project.equals(".") ? launchWith("-XX:SharedArchiveFile=" + ClassArchive.path()) : launchWith();
    }

    public ServiceProcess awaitReady() {
        process.awaitReady(() -> endpoint.poll("/q/health/ready").succeeded());
        return this;
    }

    /** For requests and metrics. */
    public Endpoint api() {
        return endpoint;
    }

    /** A clean shutdown. */
    public void stop() {
        process.stop("TERM");
    }

    public void kill() {
        process.kill();
    }

    public void pause() {
        process.freeze();
    }

    public void resume() {
        process.thaw();
    }

    public boolean isRunning() {
        return process != null && process.isAlive();
    }

    public String log() {
        return process.log();
    }

    @Override
    public void close() {
        if (isRunning()) {
            kill();
        }
    }

    ServiceProcess launchWith(String... options) {
        List<String> command = new ArrayList<>(COMMAND);
        command.addAll(List.of(options));
        command.addAll(List.of("-jar", project + JAR));
        process = new ChildProcess("service-" + endpoint.httpPort(), command, environment);
        return this;
    }

    private static String variable(String setting) {
        return setting.toUpperCase(Locale.ROOT).replaceAll("\\W", "_");
    }
}
