package cacheguard.http.auth;

import cacheguard.UnavailableException;
import cacheguard.async.Time;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.jwt.auth.principal.AbstractKeyLocationResolver;
import io.smallrye.jwt.auth.principal.DefaultJWTCallerPrincipalFactory;
import io.smallrye.jwt.auth.principal.DefaultJWTParser;
import io.smallrye.jwt.auth.principal.JWTAuthContextInfo;
import io.smallrye.jwt.auth.principal.JWTParser;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jboss.logging.Logger;
import org.jose4j.http.Get;
import org.jose4j.jwk.JsonWebKeySet;
import org.jose4j.lang.JoseException;
import org.jspecify.annotations.Nullable;

/**
 * The identity provider's keys, as a parser that knows them. Keys at a URL are fetched in the background.
 *
 * <p>SmallRye JWT's own fetching has no setting that is safe. It counts in minutes, lets the provider's caching headers
 * prolong a withdrawn key, and holds a thread for each request while the provider hangs.
 */
@Singleton
class ProviderKeys {

    private static final Logger LOG = Logger.getLogger(ProviderKeys.class);
    private static final long REFRESH_NANOS = TimeUnit.SECONDS.toNanos(30);
    private static final int SOCKET_TIMEOUT_MILLIS = 3000;
    private static final int MAX_WAIT_MILLIS = 8000;

    private final JWTAuthContextInfo settings;
    private final Time time;
    private final AtomicReference<@Nullable CompletableFuture<JWTParser>> wanted = new AtomicReference<>();
    private volatile @Nullable JWTParser parser;
    private volatile boolean failing;
    private volatile long fetchedAt;

    ProviderKeys(JWTAuthContextInfo settings, Time time) {
        this.settings = settings;
        this.time = time;
        this.parser = areFetched() ? null : parser(settings.getPublicKeyContent());
    }

    /** SmallRye JWT has read a file by now, and keeps the location only if it is a URL. */
    boolean areFetched() {
        return settings.getPublicKeyLocation() != null;
    }

    /** With the keys last seen, however long the provider has been away. Null until the first fetch succeeds. */
    @Nullable
    JWTParser current() {
        return parser;
    }

    /** With the keys of a fetch that has yet to begin. All who ask within a second share that fetch. */
    CompletableFuture<JWTParser> next() {
        if (failing) {
            return CompletableFuture.failedFuture(unavailable());
        }
        CompletableFuture<JWTParser> own = new CompletableFuture<>();
        CompletableFuture<JWTParser> shared = wanted.compareAndExchange(null, own);
        return (shared == null ? own : shared)
                .copy()
                .orTimeout(MAX_WAIT_MILLIS, TimeUnit.MILLISECONDS)
                .exceptionallyCompose(failure -> CompletableFuture.failedFuture(unavailable()));
    }

    @Scheduled(every = "1s", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    void refresh() {
        CompletableFuture<JWTParser> waiting = wanted.getAndSet(null);
        boolean due = waiting != null || parser == null || failing || time.nanos() - fetchedAt >= REFRESH_NANOS;
        if (!areFetched() || !due) {
            return;
        }
        CompletableFuture<JWTParser> result = waiting == null ? new CompletableFuture<>() : waiting;
        try {
            JWTParser fetched = parser(new Download(settings).keys());
            if (failing) {
                LOG.info("The identity provider's keys can be fetched again");
            }
            parser = fetched;
            fetchedAt = time.nanos();
            failing = false;
            result.complete(fetched);
        } catch (IOException | JoseException | RuntimeException e) {
            if (!failing) {
                LOG.warnf("Cannot fetch the keys at %s: %s", settings.getPublicKeyLocation(), e);
            }
            failing = true;
            result.completeExceptionally(e);
        }
    }

    private JWTParser parser(@Nullable String keys) {
        JWTAuthContextInfo local = new JWTAuthContextInfo(settings);
        local.setPublicKeyLocation(null);
        local.setPublicKeyContent(keys);
        // VerifiedTokens checks it, since not every provider puts it in "aud".
        local.setExpectedAudience(null);
        return new DefaultJWTParser(local, new DefaultJWTCallerPrincipalFactory());
    }

    private static UnavailableException unavailable() {
        return new UnavailableException("The identity provider's keys cannot be fetched to verify the token.", null);
    }

    /** Inherits the library's settings for TLS and proxies. */
    private static final class Download extends AbstractKeyLocationResolver {

        private final Get request = new Get();

        Download(JWTAuthContextInfo settings) throws JoseException {
            super(settings);
        }

        @Override
        protected Get getHttpGet() {
            return request;
        }

        String keys() throws IOException, JoseException {
            request.setConnectTimeout(SOCKET_TIMEOUT_MILLIS);
            request.setReadTimeout(SOCKET_TIMEOUT_MILLIS);
            request.setRetries(0);
            String body = request.get(initializeHttpsJwks(authContextInfo.getPublicKeyLocation())
                            .getLocation())
                    .getBody();
            // Parsing keeps an error page from replacing the keys, and leaves out keys of unknown types.
            return body.startsWith("-----BEGIN") ? body : new JsonWebKeySet(body).toJson();
        }
    }
}
