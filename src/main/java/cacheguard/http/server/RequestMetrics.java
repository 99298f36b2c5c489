package cacheguard.http.server;

import cacheguard.Service;
import cacheguard.cache.metrics.Sampler;
import cacheguard.cache.penetration.Suspects;
import cacheguard.http.auth.Clients;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.quarkus.scheduler.Scheduled;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * Counts every response, the front filter's included, and times a sample of them.
 *
 * <p>Micrometer's own binder matches the path and looks up a meter for each request, which costs more than a hit does.
 */
@Singleton
public class RequestMetrics {

    /** Registered from the start, since a rate needs a series that was there before its first count. */
    private static final List<Integer> EXPECTED_STATUSES = List.of(200, 404, 429, 500, 503);

    private static final String ADMIN_ROOT = ApiRoot.PATH + "/admin/";

    private static final String UNTIMED = RequestMetrics.class.getName() + ".untimed";

    private final Suspects notFound = new Suspects();
    private final MeterRegistry registry;
    private final Clients clients;

    private final Kind reads;
    private final Kind writes;
    private final Kind admin;

    RequestMetrics(MeterRegistry registry, Clients clients) {
        this.registry = registry;
        this.clients = clients;

        this.reads = new Kind("read");
        this.writes = new Kind("write");
        this.admin = new Kind("admin");
    }

    /** For a request that asks to wait, whose duration would pass for slowness. */
    public static void leaveUntimed(RoutingContext context) {
        context.put(UNTIMED, true);
    }

    /** The addresses whose reads get a 404. The cache cannot tell: what its memory answers has no client. */
    public Suspects notFound() {
        return notFound;
    }

    @Scheduled(every = "1s")
    void adapt() {
        List.of(reads, writes, admin).forEach(Kind::adapt);
    }

    /** A {@link Gate} that every request passes. */
    boolean watch(RoutingContext context) {
        HttpServerRequest request = context.request();
        Kind kind = request.uri().startsWith(ADMIN_ROOT) ? admin : CacheHeaders.isRead(request) ? reads : writes;
        Timer.Sample started = kind.sampler.picks() ? Timer.start() : null;
        context.addBodyEndHandler(ended -> {
            int status = context.response().getStatusCode();
            kind.responses(status).increment();
            if (started != null && !context.get(UNTIMED, false)) {
                started.stop(kind.duration);
            }
            if (status == 404 && kind == reads && notFound.sampler().picks()) {
                // By address, since naming a subject would take verifying its token.
                notFound.sampler()
                        .add(clients.identify(Optional.empty(), request).id());
            }
        });
        return true;
    }

    private final class Kind {

        private final String name;
        private final Sampler sampler = new Sampler();
        private final AtomicReferenceArray<Counter> byStatus = new AtomicReferenceArray<>(1000);
        private final Timer duration;
        private long timed;

        Kind(String name) {
            this.name = name;
            this.duration = registry.timer(Service.NAME + ".http.duration", "kind", name);
            EXPECTED_STATUSES.forEach(this::responses);
        }

        Counter responses(int status) {
            if (byStatus.get(status) == null) {
                byStatus.set(
                        status,
                        registry.counter(
                                Service.NAME + ".http.responses", "kind", name, "status", Integer.toString(status)));
            }
            return byStatus.get(status);
        }

        synchronized void adapt() {
            long total = duration.count();
            sampler.adapt((total - timed) * sampler.weight());
            timed = total;
        }
    }
}
