package cacheguard.http.compression;

import cacheguard.async.Futures;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.MoreExecutors;
import io.vertx.core.http.HttpServerResponse;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/**
 * Compresses whole bodies, within bounds on time and memory.
 *
 * <p>Quarkus's own compression would add a handler to every connection, compress a hot page anew for each request, and
 * hold up an event loop for as long as a batch of 16 MiB takes.
 */
@ApplicationScoped
public class Compressor {

    /** What takes less than a millisecond, and so may run on an event loop. */
    static final int MOST_IN_PLACE = 32 << 10;

    /** These bytes are not yet any connection's, so the bounds on unsent answers do not see them. */
    static final int MOST_WAITING = 20 << 20;

    private static final int MOST_KEPT = 8 << 20;

    private final Executor worker;
    private final Semaphore room = new Semaphore(MOST_WAITING);

    /** By the identity of the plain array, so an entry cannot outlast or be taken for another value. */
    private final Cache<byte[], byte[]> kept = CacheBuilder.newBuilder()
            .weakKeys()
            .maximumWeight(MOST_KEPT)
            .weigher((byte[] plain, byte[] compressed) -> 128 + compressed.length)
            .build();

    /** One body at a time, so that compression never takes more than a core from the hits. */
    Compressor(ExecutorService workers) {
        this.worker = MoreExecutors.newSequentialExecutor(workers);
    }

    /** Hands over the bytes to send, now or later on the caller's context, and sets {@code Content-Encoding} to match. */
    public void compress(byte[] body, HttpServerResponse response, Consumer<byte[]> send) {
        deliver(body, gzip(body), response, send);
    }

    /** The same for an array that a cache holds, which is compressed once for all its hits. */
    public void compressCached(byte[] body, HttpServerResponse response, Consumer<byte[]> send) {
        deliver(body, gzipCached(body), response, send);
    }

    CompletableFuture<byte[]> gzipCached(byte[] body) {
        byte[] known = kept.getIfPresent(body);
        if (known != null) {
            return CompletableFuture.completedFuture(known);
        }
        return gzip(body).thenApply(compressed -> {
            kept.put(body, compressed);
            return compressed;
        });
    }

    /** Fails if too much is waiting already. */
    CompletableFuture<byte[]> gzip(byte[] body) {
        if (body.length <= MOST_IN_PLACE) {
            return CompletableFuture.completedFuture(new Gzip().add(body, true));
        }
        if (!room.tryAcquire(body.length)) {
            return CompletableFuture.failedFuture(new RejectedExecutionException());
        }
        return CompletableFuture.supplyAsync(() -> new Gzip().add(body, true), worker)
                .whenComplete((compressed, failure) -> room.release(body.length));
    }

    /** Every client takes a plain body too. */
    private static void deliver(
            byte[] plain, CompletableFuture<byte[]> compressed, HttpServerResponse response, Consumer<byte[]> send) {
        Futures.resumeHere(
                compressed,
                bytes -> {
                    Encodings.markGzip(response);
                    send.accept(bytes);
                },
                refusal -> send.accept(plain));
    }
}
