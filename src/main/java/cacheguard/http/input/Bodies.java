package cacheguard.http.input;

import cacheguard.http.connection.Connection;
import cacheguard.http.problem.FieldError;
import cacheguard.http.problem.ProblemException;
import cacheguard.http.server.CacheHeaders;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpVersion;

/** Collects a request's body on the event loop. Quarkus would give each slow sender a worker thread to wait in. */
public final class Bodies {

    public static final int MAX_BYTES = 1 << 20;

    private Bodies() {}

    public static ProblemException tooLarge(long limit) {
        return ProblemException.of(413, "The body must be at most " + limit + " bytes.");
    }

    /** HTTP/2 need not announce a body, so there every write may have one. */
    public static boolean mayFollow(HttpServerRequest request) {
        String length = request.getHeader(HttpHeaderNames.CONTENT_LENGTH);
        if (length != null) {
            return !length.equals("0");
        }
        return request.version() == HttpVersion.HTTP_2
                ? !CacheHeaders.isRead(request)
                : request.headers().contains(HttpHeaderNames.TRANSFER_ENCODING);
    }

    static Future<byte[]> read(HttpServerRequest request, int limit) {
        if (request.isEnded()) {
            return Future.succeededFuture(new byte[0]);
        } else if (request.response().closed()) {
            return Future.failedFuture(cutOff());
        }
        Connection connection = Connection.of(request);
        Promise<byte[]> whole = Promise.promise();
        ByteBuf body = Unpooled.buffer(0);
        // Vert.x reports a close only after it has read from its other connections, which is too late to free the body.
        ChannelFutureListener closed = ignored -> whole.tryFail(cutOff());
        whole.future().onComplete(ended -> {
            connection.bodyEnds(body.capacity(), closed);
            body.clear().capacity(0);
        });
        connection.bodyBegins(closed);
        request.handler(chunk -> {
                    if (body.readableBytes() + chunk.length() > limit) {
                        whole.tryFail(tooLarge(limit));
                    } else if (!whole.future().isComplete()) {
                        int before = body.capacity();
                        body.writeBytes(chunk.getBytes());
                        connection.bodyGrows(chunk.length(), body.capacity() - before);
                    }
                })
                .exceptionHandler(failure -> whole.tryFail(cutOff()))
                .endHandler(end -> whole.tryComplete(ByteBufUtil.getBytes(body)))
                .resume();
        if (request.headers().contains(HttpHeaderNames.EXPECT, HttpHeaderValues.CONTINUE, true)) {
            request.response().writeContinue();
        }
        return whole.future();
    }

    private static ProblemException cutOff() {
        return ProblemException.invalid(FieldError.BODY, "did not arrive in full");
    }
}
