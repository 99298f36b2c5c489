package cacheguard.http.connection;

import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http2.Http2Connection;
import io.netty.handler.codec.http2.Http2ConnectionAdapter;
import io.netty.handler.codec.http2.Http2Stream;
import java.util.HashMap;
import java.util.Map;

/** The answers that an HTTP/2 connection holds, which wait for their stream's window and not in the socket's queue. */
@SuppressWarnings("FutureReturnValueIgnored") // Netty reports a failure by closing the channel.
final class Streams extends Http2ConnectionAdapter {

    /** About what a stream takes on the heap, with its request. */
    private static final int STREAM_BYTES = 4096;

    private final Map<Integer, Long> unsentById = new HashMap<>();
    private final Http2Connection http2;
    private long unsent;

    Streams(Http2Connection http2) {
        this.http2 = http2;
        http2.addListener(this);
    }

    long unsent() {
        return unsent;
    }

    boolean isAnswering() {
        return http2.numActiveStreams() > unsentById.size();
    }

    void answered(int id, long bytes) {
        if (http2.stream(id) != null) {
            unsentById.put(id, bytes + STREAM_BYTES);
            unsent += bytes + STREAM_BYTES;
        }
    }

    /** Frees the answers now. Netty would do so only after the event loop has served its other connections. */
    void discard(ChannelPromise done) {
        http2.close(done);
    }

    @Override
    public void onStreamClosed(Http2Stream stream) {
        Long bytes = unsentById.remove(stream.id());
        unsent -= bytes == null ? 0 : bytes;
    }
}
