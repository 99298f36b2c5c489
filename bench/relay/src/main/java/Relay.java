import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Stands for a network on loopback: it passes requests on at once, and holds back every reply for a time.
 *
 * <p>Usage: {@code java Relay.java MILLISECONDS OWN_PORT SERVER_PORT [OWN_PORT SERVER_PORT]...}
 */
final class Relay {

    /** The selector's own timeout counts whole milliseconds. */
    private static final long TICK = TimeUnit.MICROSECONDS.toNanos(50);

    private record Route(SocketChannel to, boolean delayed) {}

    private record Reply(long due, SocketChannel to, ByteBuffer bytes) {}

    private final Selector selector = Selector.open();
    private final ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 20);
    private final Queue<Reply> replies = new ArrayDeque<>();
    private final long delay;

    private Relay(long delay) throws IOException {
        this.delay = delay;
    }

    public static void main(String[] arguments) throws IOException {
        Relay relay = new Relay(TimeUnit.MILLISECONDS.toNanos(Long.parseLong(arguments[0])));
        for (int i = 1; i < arguments.length; i += 2) {
            ServerSocketChannel.open()
                    .bind(onLoopback(arguments[i]), 1024)
                    .configureBlocking(false)
                    .register(relay.selector, SelectionKey.OP_ACCEPT, onLoopback(arguments[i + 1]));
        }
        relay.run();
    }

    private static InetSocketAddress onLoopback(String port) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(port));
    }

    private void run() throws IOException {
        while (true) {
            if (replies.isEmpty()) {
                selector.select(this::serve);
            } else if (selector.selectNow(this::serve) == 0) {
                LockSupport.parkNanos(TICK);
            }
            while (!replies.isEmpty() && replies.element().due - System.nanoTime() <= 0) {
                Reply reply = replies.remove();
                send(reply.to, reply.bytes);
            }
        }
    }

    private void serve(SelectionKey key) {
        try {
            if (key.attachment() instanceof Route route) {
                pass((SocketChannel) key.channel(), route);
            } else {
                join(((ServerSocketChannel) key.channel()).accept(), (InetSocketAddress) key.attachment());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void join(SocketChannel client, InetSocketAddress address) throws IOException {
        try {
            SocketChannel server = SocketChannel.open(address);
            watch(client, new Route(server, false));
            watch(server, new Route(client, true));
        } catch (IOException serverIsDown) {
            client.close();
        }
    }

    private void watch(SocketChannel from, Route route) throws IOException {
        from.setOption(StandardSocketOptions.TCP_NODELAY, true)
                .configureBlocking(false)
                .register(selector, SelectionKey.OP_READ, route);
    }

    private void pass(SocketChannel from, Route route) throws IOException {
        if (read(from) < 0) {
            from.close();
            route.to.close();
        } else if (route.delayed) {
            ByteBuffer bytes = ByteBuffer.allocate(buffer.flip().remaining()).put(buffer);
            replies.add(new Reply(System.nanoTime() + delay, route.to, bytes.flip()));
        } else {
            send(route.to, buffer.flip());
        }
    }

    private int read(SocketChannel from) {
        try {
            return from.read(buffer.clear());
        } catch (IOException reset) {
            return -1;
        }
    }

    private static void send(SocketChannel to, ByteBuffer bytes) throws IOException {
        try {
            while (bytes.hasRemaining()) {
                to.write(bytes);
            }
        } catch (IOException gone) {
            to.close();
        }
    }
}
