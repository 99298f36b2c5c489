package shop.catalog.feed;

import cacheguard.cache.coherence.LogPlace;
import cacheguard.http.auth.Caller;
import cacheguard.http.paging.Cursors;
import cacheguard.http.paging.PageQuery;
import cacheguard.http.server.RequestMetrics;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Duration;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;
import shop.catalog.Roles;

/** The change log, for the programs that keep a copy of the catalog. */
@Path("/changes")
@Tag(name = "Changes")
@Produces(MediaType.APPLICATION_JSON)
class FeedResource {

    private static final int MAX_WAIT = 30;
    private static final int MAX_LIMIT = 1000;

    private final ChangeFeed feed;
    private final Cursors cursors;
    private final Caller caller;
    private final RoutingContext context;

    FeedResource(ChangeFeed feed, Cursors cursors, Caller caller, RoutingContext context) {
        this.feed = feed;
        this.cursors = cursors;
        this.caller = caller;
        this.context = context;
    }

    @GET
    @RolesAllowed({Roles.CATALOG_READER, Roles.CATALOG_WRITER})
    @Operation(
            operationId = "listChanges",
            summary = "List what has changed since a cursor",
            description =
                    "Fetch what each item names: a 404 means that it is gone. Only catalog-writer hears of drafts.")
    @APIResponse(responseCode = "200", description = "The next items, or none if there are no more yet")
    @APIResponse(responseCode = "410", description = "The cursor is too old, or from before a restore")
    public Uni<FeedPage> list(
            @RestQuery("after")
                    @Parameter(description = "The `next` of the last answer. Without it, the answer only gives a start")
                    @Nullable
                    String after,
            @RestQuery("wait")
                    @DefaultValue("0")
                    @Parameter(description = "For how many seconds to hold an empty answer back, up to " + MAX_WAIT)
                    int wait,
            @RestQuery("limit")
                    @DefaultValue("" + MAX_LIMIT)
                    @Parameter(description = "The most items in the answer, from 1 to " + MAX_LIMIT)
                    int limit) {
        PageQuery.requireBetween("wait", wait, 0, MAX_WAIT);
        PageQuery.requireBetween("limit", limit, 1, MAX_LIMIT);
        RequestMetrics.leaveUntimed(context);
        Audience audience = caller.has(Roles.CATALOG_WRITER) ? Audience.WRITERS : Audience.READERS;
        Reader reader = new Reader(caller.subject(), audience, limit);
        Uni<Found> answer = after == null
                ? feed.now(reader)
                : feed.after(reader, cursors.decode("after", after, LogPlace.class), Duration.ofSeconds(wait));
        return answer.map(found -> new FeedPage(found.items(), cursors.encode(found.next())));
    }
}
