package cacheguard.support;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;

/** Hands out loopback ports, each once, also among test JVMs that run at the same time. */
public final class Ports {

    public static final String HOST = "127.0.0.1";

    /** The UDP port of the same number stays bound, as a claim that other processes see. */
    private static final Queue<DatagramSocket> CLAIMS = new ConcurrentLinkedQueue<>();

    private Ports() {}

    /** Stays below the ephemeral range, so that no outgoing connection takes the port while its server is down. */
    public static int free() {
        while (true) {
            int port = ThreadLocalRandom.current().nextInt(10_000, 32_000);
            if (claim(port)) {
                return port;
            }
        }
    }

    private static boolean claim(int port) {
        try {
            InetAddress host = InetAddress.getByName(HOST);
            CLAIMS.add(new DatagramSocket(port, host));
            new ServerSocket(port, 1, host).close();
            return true;
        } catch (IOException taken) {
            return false;
        }
    }
}
