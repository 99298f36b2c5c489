package cacheguard.support;

import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A real Redis server. It saves only when told to, and keeps its port across restarts. */
public final class RedisServer implements AutoCloseable {

    private final int port = Ports.free();
    private final ScratchDirectory directory = new ScratchDirectory("redis");
    private final List<String> arguments;
    private ChildProcess process;

    private RedisServer(List<String> arguments) {
        this.arguments = arguments;
    }

    /** Starts a server with further arguments, such as {@code "--maxmemory", "2mb"}, and waits until it listens. */
    public static RedisServer started(String... arguments) {
        RedisServer server = new RedisServer(List.of(arguments));
        // Sentinel and CONFIG REWRITE need a file to write to.
        Unchecked.run(() -> Files.writeString(server.configuration(), "save \"\"\n"));
        server.start();
        return server;
    }

    /** Starts again after {@link #stop()}: empty, or from the snapshot of the last {@code SAVE}. */
    public void start() {
        Stream<String> common = Stream.of(
                "redis-server",
                "" + configuration(),
                "--bind",
                Ports.HOST,
                "--port",
                "" + port,
                "--dir",
                "" + directory());
        process = new ChildProcess(
                "redis-" + port, Stream.concat(common, arguments.stream()).toList(), Map.of());
        process.awaitReady(() -> {
            try (Socket socket = new Socket(Ports.HOST, port)) {
                return socket.isConnected();
            }
        });
    }

    /** Kills the server, without a goodbye to its clients. */
    public void stop() {
        process.kill();
    }

    public void freeze() {
        process.freeze();
    }

    public void thaw() {
        process.thaw();
    }

    public boolean isRunning() {
        return process.isAlive();
    }

    /** Brings it back, whether it is stopped, frozen or well. */
    public void revive() {
        process.thawOr(this::start);
    }

    /** Runs one command with redis-cli, whose options may precede it. Returns the raw reply; an error reply fails. */
    public String command(String... words) {
        Stream<String> client = Stream.of("redis-cli", "-e", "-h", Ports.HOST, "-p", "" + port);
        return ChildProcess.run(Stream.concat(client, Stream.of(words)).toList(), Map.of());
    }

    /** One numeric field of {@code INFO}, such as {@code evicted_keys}. */
    public long info(String field) {
        return command("INFO")
                .lines()
                .filter(line -> line.startsWith(field + ":"))
                .mapToLong(line -> Long.parseLong(line.substring(field.length() + 1)))
                .findFirst()
                .orElseThrow();
    }

    public int port() {
        return port;
    }

    public String uri() {
        return "redis://" + Ports.HOST + ":" + port;
    }

    public Path directory() {
        return directory.path();
    }

    @Override
    public void close() {
        stop();
        directory.close();
    }

    private Path configuration() {
        return directory().resolve("redis.conf");
    }
}
