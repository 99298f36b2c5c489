package shop.catalog.store;

import cacheguard.cache.Answer;
import cacheguard.cache.GuardedCache;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.security.PermitAll;
import jakarta.validation.constraints.Pattern;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;

/** Finds stores without their id. */
@Path("/store-finder")
@Produces(MediaType.APPLICATION_JSON)
@PermitAll
public class StoreLookupResource {

    private final GuardedCache<Long, Store> byNumber;
    private final GuardedCache<String, StoreList> top;
    private final StoreSearch search;
    private final DatabaseGuard database;

    StoreLookupResource(
            GuardedCache<Long, Store> byNumber,
            GuardedCache<String, StoreList> top,
            StoreSearch search,
            DatabaseGuard database) {
        this.byNumber = byNumber;
        this.top = top;
        this.search = search;
        this.database = database;
    }

    @GET
    @Path("/numbers/{number}")
    @Operation(summary = "Read a store by its number")
    public Uni<Answer<Store>> byNumber(@RestPath String number) {
        return byNumber.answer(number);
    }

    @GET
    @Path("/top")
    @Operation(summary = "List the twenty stores with the best rating")
    public Uni<Answer<StoreList>> top() {
        return top.answer(TopStoresLoader.KEY);
    }

    /** No changed row could name the searches that it outdates, so they go to the database, in a lane of their own. */
    @GET
    @Operation(summary = "List the best stores whose name starts with a text")
    public Uni<StoreList> search(@RestQuery @DefaultValue("") @Pattern(regexp = "\\P{Cc}{0,200}") String name) {
        return database.call(Lane.SEARCH, () -> search.byName(name));
    }
}
