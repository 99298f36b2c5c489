package cacheguard.support;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The network between one client and a loopback server, which a test can cut or stall. */
public final class TcpProxy implements AutoCloseable {

    private final int target;
    private final ServerSocket listener;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private volatile CompletableFuture<Void> gate = CompletableFuture.completedFuture(null);
    private boolean cut;

    public TcpProxy(int targetPort) {
        target = targetPort;
        listener = Unchecked.get(() -> new ServerSocket(Ports.free(), 200, InetAddress.getByName(Ports.HOST)));
        threads.submit(() -> {
            while (true) {
                connect(listener.accept());
            }
        });
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** Closes every connection, and each new one until {@link #resume()}. */
    public synchronized void cut() {
        cut = true;
        sockets.forEach(this::release);
    }

    /** Keeps connections open but delivers nothing, in either direction, until {@link #resume()}. */
    public synchronized void hold() {
        if (gate.isDone()) {
            gate = new CompletableFuture<>();
        }
    }

    public synchronized void resume() {
        cut = false;
        gate.complete(null);
    }

    @Override
    public void close() {
        Unchecked.run(listener::close);
        cut();
        threads.shutdownNow();
    }

    private synchronized void connect(Socket client) {
        if (cut) {
            release(client);
            return;
        }
        try {
            Socket server = new Socket(Ports.HOST, target);
            forward(client, server);
            forward(server, client);
        } catch (IOException serverDown) {
            release(client);
        }
    }

    private void forward(Socket from, Socket to) {
        sockets.add(from);
        threads.submit(() -> {
            try {
                to.setTcpNoDelay(true);
                byte[] buffer = new byte[16_384];
                for (int length; (length = from.getInputStream().read(buffer)) >= 0; ) {
                    gate.get();
                    to.getOutputStream().write(buffer, 0, length);
                }
                return gate.get();
            } finally {
                release(from);
                release(to);
            }
        });
    }

    private void release(Socket socket) {
        sockets.remove(socket);
        Unchecked.run(socket::close);
    }
}
