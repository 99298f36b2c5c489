package cacheguard.http.cached;

import cacheguard.http.compression.Compressor;
import cacheguard.http.server.ApiRoot;
import cacheguard.http.server.Gate;
import com.google.common.base.Strings;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.util.List;

/** Does for {@link HotQueries} what the {@link FrontFilter} does for reads by key. A miss passes on to the resource. */
public record HotQueryFilter(String path, HotQueries answers, Compressor compressor) implements Gate {

    /** A path that one of the guarded paths touches is left to Quarkus, whose permissions would be skipped here. */
    public static List<HotQueryFilter> of(List<HotQueries> all, List<String> guardedPaths, Compressor compressor) {
        return all.stream()
                .map(answers -> new HotQueryFilter(ApiRoot.PATH + answers.path(), answers, compressor))
                .filter(filter -> guardedPaths.stream().noneMatch(guarded -> FrontRoutes.touches(guarded, filter.path)))
                .toList();
    }

    @Override
    public boolean passes(RoutingContext context) {
        HttpServerRequest request = context.request();
        if (!path.equals(request.path())
                || !HttpMethod.GET.equals(request.method())
                || !FrontFilter.acceptsJson(request)) {
            return true;
        }
        QueryAnswer answer = answers.peek(Strings.nullToEmpty(request.query()));
        if (answer != null) {
            CachedReply.of(answer, request).send(request, compressor);
        }
        return answer == null;
    }
}
