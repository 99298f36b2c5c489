package cacheguard.support.redis;

import cacheguard.support.ChildProcess;
import cacheguard.support.Ports;
import cacheguard.support.ScratchDirectory;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A server with Bloom filters: Kvrocks, or the standalone Redis at {@code -Dbloom.url=redis://host:port}.
 * Tests keep to keys under {@link #prefix()}, which are removed on close.
 */
public final class BloomServer implements AutoCloseable {

    private final String prefix = "test-" + UUID.randomUUID();
    private final ScratchDirectory directory = new ScratchDirectory("kvrocks");
    private final String uri;
    private final Runnable stop;

    public BloomServer() {
        String given = System.getProperty("bloom.url", "");
        if (!given.isEmpty()) {
            uri = given;
            stop = () -> keys("").forEach(key -> command("DEL", key));
            return;
        }
        int port = Ports.free();
        uri = "redis://" + Ports.HOST + ":" + port;
        ChildProcess kvrocks = new ChildProcess(
                "kvrocks-" + port,
                List.of("kvrocks", "--bind", Ports.HOST, "--port", "" + port, "--dir", "" + directory.path()),
                Map.of());
        stop = kvrocks::kill;
        kvrocks.awaitReady(() -> command("PING").equals("PONG"));
    }

    public String uri() {
        return uri;
    }

    public String prefix() {
        return prefix;
    }

    /** The keys under the prefix that contain the text. */
    public List<String> keys(String text) {
        return command("KEYS", prefix + "*")
                .lines()
                .filter(key -> key.contains(text))
                .toList();
    }

    public String command(String... words) {
        Stream<String> client = Stream.of("redis-cli", "-e", "--no-auth-warning", "-u", uri);
        return ChildProcess.run(Stream.concat(client, Stream.of(words)).toList(), Map.of());
    }

    @Override
    public void close() {
        stop.run();
        directory.close();
    }
}
