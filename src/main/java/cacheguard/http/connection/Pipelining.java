package cacheguard.http.connection;

import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpStatusClass;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import io.vertx.core.net.impl.ConnectionBase;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Back-pressure for HTTP/1: lets a request through only when the one before is answered and the socket has room, and
 * reads no more while any waits. Vert.x alone queues requests and answers without limit.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Netty reports a failure by closing the channel.
final class Pipelining extends ChannelDuplexHandler {

    /** About what a parsed request takes on the heap. Its text comes on top, but one read brings only 64 KiB of that. */
    private static final int MESSAGE_BYTES = 512;

    private final Queue<Object> waiting = new ArrayDeque<>();
    private final ConnectionBase vertx;
    private final Runnable onChange;
    private long waitingBytes;

    /** It joins a connection during a request. */
    private boolean answering = true;

    Pipelining(ConnectionBase vertx, Runnable onChange) {
        this.vertx = vertx;
        this.onChange = onChange;
    }

    long waitingBytes() {
        return waitingBytes;
    }

    boolean isAnswering() {
        return answering;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (waiting.isEmpty() && mayPass(context, message)) {
            pass(context, message);
        } else if (context.channel().isActive()) {
            waiting.add(message);
            waitingBytes += size(message);
            vertx.doPause();
            onChange.run();
        } else {
            ReferenceCountUtil.release(message);
        }
    }

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        if (message instanceof LastHttpContent
                && !(message instanceof HttpResponse head
                        && head.status().codeClass() == HttpStatusClass.INFORMATIONAL)) {
            answering = false;
            resumeSoon(context);
        }
        context.write(message, promise);
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        context.fireChannelWritabilityChanged();
        resumeSoon(context);
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        waiting.forEach(ReferenceCountUtil::release);
        waiting.clear();
    }

    /** Not at once, since Vert.x is still in the middle of the answer. */
    private void resumeSoon(ChannelHandlerContext context) {
        if (!waiting.isEmpty()) {
            context.executor().execute(() -> resume(context));
        }
    }

    private void resume(ChannelHandlerContext context) {
        if (waiting.isEmpty() || !mayPass(context, waiting.element())) {
            return;
        }
        // Comes first, so that Vert.x can pause again for a body that is passed on below.
        vertx.doResume();
        do {
            waitingBytes -= size(waiting.element());
            pass(context, waiting.remove());
        } while (!waiting.isEmpty() && mayPass(context, waiting.element()));
        if (!waiting.isEmpty()) {
            vertx.doPause();
        }
        context.fireChannelReadComplete();
        onChange.run();
    }

    private boolean mayPass(ChannelHandlerContext context, Object message) {
        return !(message instanceof DefaultHttpRequest)
                || (!answering && context.channel().isWritable());
    }

    private void pass(ChannelHandlerContext context, Object message) {
        answering |= message instanceof DefaultHttpRequest;
        context.fireChannelRead(message);
    }

    private static int size(Object message) {
        return MESSAGE_BYTES
                + (message instanceof DefaultHttpContent chunk ? chunk.content().readableBytes() : 0);
    }
}
