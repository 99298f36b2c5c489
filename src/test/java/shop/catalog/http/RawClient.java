package shop.catalog.http;

import static java.nio.charset.StandardCharsets.US_ASCII;

import cacheguard.support.Unchecked;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A client that reads only when it is told to. */
final class RawClient implements AutoCloseable {

    private static final Pattern LENGTH = Pattern.compile("(?i)content-length: (\\d+)");
    private static final int HEADERS = 1;
    private static final int SETTINGS = 4;
    private static final int UNKNOWN = 0xf0;

    private final SocketChannel socket = Unchecked.get(SocketChannel::open);

    /** Bytes that mean nothing where the conversation stands. */
    private byte[] filler = {'\n'};

    RawClient(int port) throws IOException {
        socket.setOption(StandardSocketOptions.SO_RCVBUF, 64 * 1024);
        socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        socket.socket().setSoTimeout(120_000);
    }

    static String get(String path) {
        return "GET " + path + " HTTP/1.1\r\nHost: shop\r\n\r\n";
    }

    RawClient send(String text) throws IOException {
        socket.write(US_ASCII.encode(text));
        return this;
    }

    /** Sends all of it, unless the server hangs up. */
    void force(String text) {
        try {
            send(text);
        } catch (IOException expected) {
            // isCutOff will tell.
        }
    }

    /** Sends for as long as the server takes it, which may be to the end, until it pauses, or until it hangs up. */
    RawClient offer(String text) {
        ByteBuffer rest = ByteBuffer.wrap(text.getBytes(US_ASCII));
        try {
            socket.configureBlocking(false);
            while (socket.write(rest) > 0) {
                Thread.onSpinWait();
            }
        } catch (IOException expected) {
            // isCutOff will tell.
        }
        return this;
    }

    /** Opens HTTP/2 streams whose window is closed. */
    RawClient streams(String path, int count) throws IOException {
        filler = frame(UNKNOWN, 0, 0, new byte[0]);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.writeBytes("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n".getBytes(US_ASCII));
        out.writeBytes(frame(SETTINGS, 0, 0, new byte[] {0, 4, 0, 0, 0, 0}));
        for (int i = 0; i < count; i++) {
            out.writeBytes(frame(HEADERS, 5, 2 * i + 1, headers(path)));
        }
        socket.write(ByteBuffer.wrap(out.toByteArray()));
        return this;
    }

    InputStream input() throws IOException {
        return socket.socket().getInputStream();
    }

    String readHead() throws IOException {
        InputStream input = input();
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n", Math.max(0, head.length() - 4)) < 0) {
            int next = input.read();
            if (next < 0) {
                throw new IOException("Closed after " + head);
            }
            head.append((char) next);
        }
        return head.toString();
    }

    /** The head and body of the next answer. */
    String readAnswer() throws IOException {
        String head = readHead();
        return head + new String(input().readNBytes(length(head)), US_ASCII);
    }

    static int length(String head) {
        Matcher length = LENGTH.matcher(head);
        return length.find() ? Integer.parseInt(length.group(1)) : 0;
    }

    /** Finds out by writing, since a read would count as progress. */
    boolean isCutOff() {
        try {
            socket.configureBlocking(false);
            socket.write(ByteBuffer.wrap(filler));
            return false;
        } catch (IOException reset) {
            return true;
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    /** GET, http and an authority, then the path as an HPACK literal. */
    private static byte[] headers(String path) {
        ByteArrayOutputStream block = new ByteArrayOutputStream();
        block.writeBytes(new byte[] {(byte) 0x82, (byte) 0x86, 1, 1, 'x', 4});
        block.write(Math.min(path.length(), 127));
        for (int rest = path.length() - 127; rest >= 0; rest = rest < 128 ? -1 : rest / 128) {
            block.write(rest < 128 ? rest : rest % 128 + 128);
        }
        block.writeBytes(path.getBytes(US_ASCII));
        return block.toByteArray();
    }

    private static byte[] frame(int type, int flags, int stream, byte[] payload) {
        return ByteBuffer.allocate(9 + payload.length)
                .putInt(payload.length << 8 | type)
                .put((byte) flags)
                .putInt(stream)
                .put(payload)
                .array();
    }
}
