package cacheguard.http.connection;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import cacheguard.async.Time;
import cacheguard.http.server.HttpConfig;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http2.Http2ConnectionHandler;
import io.netty.util.AttributeKey;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.net.impl.ConnectionBase;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Counts what one connection holds for its client: unsent answers, waiting requests and unfinished bodies. Cuts it off
 * if the client stalls or idles. It runs on the connection's event loop, where it does not say otherwise.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Netty reports a failure by closing the channel.
public final class Connection {

    static final AttributeKey<Connection> KEY = AttributeKey.valueOf(Connection.class.getName());

    private static final long CHECK_MILLIS = 250;
    private static final int BODY_BYTES = 4096;

    private final Channel channel;
    private final Backlogs backlogs;
    private final HttpConfig config;
    private final Time time;
    private final Pace pace = new Pace();

    private @Nullable Pipelining pipelining;
    private @Nullable Streams streams;
    private volatile long held;
    private long bodies;
    private long written;
    private long sent;
    private boolean checking;
    private boolean used;

    Connection(Channel channel, Backlogs backlogs, HttpConfig config, Time time) {
        this.channel = channel;
        this.backlogs = backlogs;
        this.config = config;
        this.time = time;
    }

    /** The connection of a request that has passed {@link Connections}. */
    public static Connection of(HttpServerRequest request) {
        return Objects.requireNonNull(channelOf(request).attr(KEY).get());
    }

    static Channel channelOf(HttpServerRequest request) {
        return ((ConnectionBase) request.connection()).channel();
    }

    void watch() {
        channel.attr(KEY).set(this);
        channel.pipeline().addFirst(new Meter());
        long keepAlive = config.keepAlive().toMillis();
        Future<?> idleCheck =
                channel.eventLoop().scheduleWithFixedDelay(this::closeIfIdle, keepAlive, keepAlive, MILLISECONDS);
        channel.closeFuture().addListener(closed -> {
            idleCheck.cancel(false);
            count();
        });
    }

    /** Takes note of a request, and tells whether there is room for its answer. */
    boolean admits(RoutingContext context) {
        used = true;
        if (pipelining == null && streams == null) {
            learnProtocol((ConnectionBase) context.request().connection());
        }
        Streams http2 = streams;
        if (http2 == null) {
            return true;
        }
        context.addBodyEndHandler(ended -> onEventLoop(() -> {
            // A streamed answer has waited for each of its chunks to leave.
            HttpServerResponse response = context.response();
            http2.answered(response.streamId(), response.isChunked() ? 0 : response.bytesWritten());
            if (!channel.isWritable() || http2.unsent() > 1 << 20) {
                count();
            }
        }));
        // Holding the request back, as HTTP/1 does, would make a proxy's other callers wait for the slow one.
        return http2.unsent() < Backlogs.MOST_FOR_ONE / 2;
    }

    /** Any thread may call it. */
    public void bodyBegins(ChannelFutureListener onClose) {
        onEventLoop(() -> {
            bodies += BODY_BYTES;
            channel.closeFuture().addListener(onClose);
            count();
        });
    }

    public void bodyGrows(int received, int allocated) {
        bodies += allocated;
        pace.moved(received, time.nanos());
        count();
    }

    public void bodyEnds(int allocated, ChannelFutureListener onClose) {
        channel.closeFuture().removeListener(onClose);
        bodies -= BODY_BYTES + allocated;
        count();
    }

    /** Any thread may ask. */
    long held() {
        return held;
    }

    /** Bytes times the time for which they have lain: next to nothing for a client that keeps up. Any thread may ask. */
    double waste() {
        Duration lag = pace.lag(time.nanos());
        return (double) held * (lag.isNegative() ? 1 : lag.toMillis() + 100);
    }

    /** Resets the socket, which also frees the kernel's buffers. Vert.x's own close waits for the client to read. */
    void cutOff() {
        onEventLoop(() -> {
            if (channel.isActive()) {
                channel.config().setOption(ChannelOption.SO_LINGER, 0);
                channel.pipeline().firstContext().close();
                if (streams != null) {
                    streams.discard(channel.newPromise());
                }
            }
        });
    }

    private void learnProtocol(ConnectionBase vertx) {
        ChannelHandlerContext last = vertx.channelHandlerContext();
        if (last.handler() instanceof Http2ConnectionHandler http2) {
            streams = new Streams(http2.connection());
        } else {
            pipelining = new Pipelining(vertx, this::count);
            channel.pipeline().addBefore(last.name(), null, pipelining);
        }
    }

    private void count() {
        ChannelOutboundBuffer queue = channel.unsafe().outboundBuffer();
        long before = held;
        long after = 0;
        if (queue != null && channel.isActive()) {
            long queued = queue.totalPendingWriteBytes();
            long sentNow = Math.max(sent, written - queued + queue.currentProgress());
            after = queued + bodies;
            after += pipelining == null ? 0 : pipelining.waitingBytes();
            after += streams == null ? 0 : streams.unsent();
            if (before > 0) {
                pace.moved(sentNow - sent, time.nanos());
            } else if (after > 0) {
                pace.begin(time.nanos());
            }
            sent = sentNow;
        }
        if (after > 0 && !checking) {
            checking = true;
            channel.eventLoop().schedule(this::checkPace, CHECK_MILLIS, MILLISECONDS);
        }
        if (after != before) {
            held = after;
            backlogs.changed(this, before, after);
        }
    }

    private void checkPace() {
        checking = false;
        count();
        // Until an HTTP/1 answer is complete the delay is ours, or that of a streamed answer with its own timeout.
        boolean ourTurn = bodies == 0 && pipelining != null && pipelining.isAnswering();
        if (held > 0 && !ourTurn && pace.lag(time.nanos()).compareTo(config.stallTimeout()) > 0) {
            cutOff();
        }
    }

    /** Quarkus's idle timeout cannot be short, since it also ends a long import or a slow read of one large answer. */
    private void closeIfIdle() {
        boolean busy = held > 0
                || (pipelining != null && pipelining.isAnswering())
                || (streams != null && streams.isAnswering());
        if (!used && !busy) {
            channel.close();
        }
        used = busy;
    }

    private void onEventLoop(Runnable task) {
        if (channel.eventLoop().inEventLoop()) {
            task.run();
        } else {
            channel.eventLoop().execute(task);
        }
    }

    /** Stands next to the socket. An answer that leaves at once, as nearly all do, is never counted. */
    private final class Meter extends ChannelDuplexHandler {

        @Override
        public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
            if (message instanceof ByteBuf bytes) {
                written += bytes.readableBytes();
            }
            context.write(message, promise);
        }

        @Override
        public void flush(ChannelHandlerContext context) {
            context.flush();
            ChannelOutboundBuffer queue = channel.unsafe().outboundBuffer();
            if (held > 0 || (queue != null && !queue.isEmpty()) || (streams != null && streams.unsent() > 0)) {
                count();
            }
        }

        @Override
        public void channelWritabilityChanged(ChannelHandlerContext context) {
            if (held > 0) {
                channel.eventLoop().execute(Connection.this::count);
            }
            context.fireChannelWritabilityChanged();
        }

        /** An upgrade to HTTP/2 clears the pipeline. */
        @Override
        public void handlerRemoved(ChannelHandlerContext context) {
            if (channel.isActive()) {
                channel.eventLoop().execute(() -> channel.pipeline().addFirst(new Meter()));
            }
        }
    }
}
