package cacheguard.http.server;

import cacheguard.cache.runtime.CacheRegistry;
import cacheguard.http.auth.BlockedAddresses;
import cacheguard.http.auth.Clients;
import cacheguard.http.cached.FrontFilter;
import cacheguard.http.cached.FrontRoutes;
import cacheguard.http.cached.HotQueries;
import cacheguard.http.cached.HotQueryFilter;
import cacheguard.http.compression.Compressor;
import cacheguard.http.connection.Connections;
import cacheguard.http.input.Bodies;
import cacheguard.http.input.BodyLimits;
import cacheguard.http.problem.AllowedMethods;
import cacheguard.http.problem.ProblemException;
import cacheguard.http.problem.Refusals;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.quarkus.arc.All;
import io.quarkus.runtime.configuration.MemorySize;
import io.quarkus.vertx.http.ManagementInterface;
import io.quarkus.vertx.http.runtime.VertxHttpConfig;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.quarkus.vertx.http.runtime.security.SecurityHandlerPriorities;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;

/** Puts the gates in order, around Quarkus's CORS filter and ahead of its authentication. */
@Singleton
record HttpFilters(HttpConfig config, VertxHttpConfig server) {

    /** Jakarta REST sees only the paths below the API's root. */
    void answerUnknownPaths(@Observes Router router, Refusals refusals) {
        router.errorHandler(
                404,
                context -> refusals.send(
                        ProblemException.notFound(
                                "There is nothing at this path. The API is under " + ApiRoot.PATH + "."),
                        context.request()));
    }

    void guardManagement(@Observes ManagementInterface management, DateHeader date, Connections connections) {
        management.router().route().order(Integer.MIN_VALUE).handler(Gate.inOrder(List.of(date, connections)));
    }

    void register(
            @Observes Filters filters,
            Connections connections,
            RequestMetrics metrics,
            BlockedAddresses blocked,
            FrontRoutes routes,
            @All List<HotQueries> hotQueries,
            CacheRegistry caches,
            Clients clients,
            DateHeader date,
            Compressor compressor,
            AllowedMethods methods,
            BodyLimits limits,
            Refusals refusals) {
        boolean cors = server.cors().enabled();
        List<Gate> gates = new ArrayList<>(List.of(metrics::watch, date, new CacheHeaders(cors), connections, blocked));
        if (cors) {
            filters.register(Gate.inOrder(List.copyOf(gates)), SecurityHandlerPriorities.CORS + 1);
            gates.clear();
        }
        if (config.frontFilter()) {
            List<String> guarded = server.auth().permissions().values().stream()
                    .filter(permission -> !permission.policy().equals("permit"))
                    .flatMap(permission -> permission.paths().orElse(List.of()).stream())
                    .toList();
            List<Gate> front =
                    new ArrayList<>(List.of(FrontFilter.of(routes, guarded, caches, clients, refusals, compressor)));
            front.addAll(HotQueryFilter.of(hotQueries, guarded, compressor));
            front.forEach(filter -> gates.add(context -> mayBeRefused(context.request()) || filter.passes(context)));
        }
        long maxUpload =
                server.limits().maxBodySize().map(MemorySize::asLongValue).orElse(Long.MAX_VALUE);
        gates.add(new RequestGuard(refusals, limits, maxUpload));
        gates.add(new OptionsFilter(methods, refusals));
        filters.register(Gate.inOrder(gates), SecurityHandlerPriorities.CORS - 1);
    }

    /** A read with a body or with {@code If-Match} is rare, and left to Jakarta REST to judge. */
    private static boolean mayBeRefused(HttpServerRequest request) {
        return Bodies.mayFollow(request) || request.headers().contains(HttpHeaderNames.IF_MATCH);
    }
}
