package cacheguard.http.cached;

import cacheguard.Service;
import cacheguard.cache.Document;
import cacheguard.cache.Source;
import cacheguard.http.compression.Compressor;
import cacheguard.http.compression.Encodings;
import cacheguard.http.conditional.Conditions;
import cacheguard.http.problem.Problem;
import cacheguard.http.problem.ProblemException;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.util.AsciiString;
import io.vertx.core.buffer.impl.BufferImpl;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import jakarta.ws.rs.container.ContainerResponseContext;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The response to a cached read. The resources and the front filter both send this, so they cannot differ.
 *
 * @param tag the entity tag, which a 404 lacks
 */
record CachedReply(
        int status, AsciiString cacheStatus, @Nullable String tag, Document body) {

    private static final AsciiString CACHE_STATUS = AsciiString.cached("cache-status");
    private static final AsciiString FROM_FILTER = AsciiString.cached(Service.NAME + "; hit; detail=filter");
    private static final AsciiString FROM_L1 = AsciiString.cached(Service.NAME + "; hit; detail=l1");
    private static final AsciiString FROM_L2 = AsciiString.cached(Service.NAME + "; hit; detail=l2");
    private static final AsciiString FROM_DATABASE = AsciiString.cached(Service.NAME + "; fwd=miss");
    private static final AsciiString FROM_STALE_COPY = AsciiString.cached(Service.NAME + "; hit; detail=stale");
    private static final AsciiString FROM_INDEX = AsciiString.cached(Service.NAME + "; hit; detail=index");
    private static final AsciiString FROM_LAGGING_INDEX =
            AsciiString.cached(Service.NAME + "; hit; detail=catching-up");
    private static final AsciiString PROBLEM_JSON = AsciiString.cached(Problem.MEDIA_TYPE);

    /** Builds the reply to an answer, with {@code notFound} as the body if the key is absent. */
    static CachedReply of(@Nullable Document document, Source source, Document notFound, HttpServerRequest request) {
        AsciiString cacheStatus = switch (source) {
            case FILTER -> FROM_FILTER;
            case L1 -> FROM_L1;
            case L2 -> FROM_L2;
            case DATABASE -> FROM_DATABASE;
            case STALE -> FROM_STALE_COPY;
        };
        return document == null
                ? new CachedReply(404, cacheStatus, null, notFound)
                : found(document, cacheStatus, request);
    }

    static CachedReply of(QueryAnswer answer, HttpServerRequest request) {
        AsciiString cacheStatus = switch (answer.freshness()) {
            case CURRENT -> FROM_INDEX;
            case CATCHING_UP -> FROM_LAGGING_INDEX;
            case STALE -> FROM_STALE_COPY;
        };
        return found(answer.document(), cacheStatus, request);
    }

    static ProblemException notFound(String noun) {
        return ProblemException.notFound("There is no such " + noun + ".");
    }

    void send(HttpServerRequest request, Compressor compressor) {
        HttpServerResponse response = request.response();
        headers(response.setStatusCode(status).headers()::add);
        boolean compressed = Encodings.negotiate(request, body.json());
        if (compressed && tag != null) {
            response.putHeader(HttpHeaderNames.ETAG, Encodings.weak(tag));
        }
        if (!hasBody()) {
            response.end();
        } else if (compressed) {
            compressor.compressCached(body.json(), response, bytes -> end(response, bytes));
        } else {
            end(response, body.json());
        }
    }

    /** A later filter compresses the body, or takes it off a 304. */
    void replace(ContainerResponseContext response) {
        response.setStatus(status);
        response.setEntity(body.json());
        response.getHeaders().remove(HttpHeaderNames.CONTENT_TYPE.toString());
        headers((name, value) -> response.getHeaders().putSingle(name.toString(), value.toString()));
    }

    /** Unlike Buffer.buffer, this shares the bytes. */
    private static void end(HttpServerResponse response, byte[] bytes) {
        response.end(BufferImpl.buffer(Unpooled.wrappedBuffer(bytes)));
    }

    private boolean hasBody() {
        return status != 304;
    }

    private void headers(BiConsumer<CharSequence, CharSequence> header) {
        if (hasBody()) {
            header.accept(
                    HttpHeaderNames.CONTENT_TYPE, status == 404 ? PROBLEM_JSON : HttpHeaderValues.APPLICATION_JSON);
        }
        if (tag != null) {
            header.accept(HttpHeaderNames.ETAG, tag);
        }
        header.accept(CACHE_STATUS, cacheStatus);
    }

    private static CachedReply found(Document document, AsciiString cacheStatus, HttpServerRequest request) {
        String tag = document.tag();
        boolean known = Conditions.notModified(request, tag);
        return new CachedReply(known ? 304 : 200, cacheStatus, tag, document);
    }
}
