package shop.catalog.product.search;

import cacheguard.async.Futures;
import cacheguard.cache.GuardedCache;
import cacheguard.cache.KeyFormat;
import cacheguard.database.Requester;
import cacheguard.http.auth.Caller;
import cacheguard.http.cached.QueryAnswer;
import cacheguard.http.paging.PageQuery;
import cacheguard.http.problem.ProblemException;
import com.google.common.base.Strings;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import java.util.Set;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import shop.catalog.Roles;
import shop.catalog.product.DraftReads;
import shop.catalog.product.Product;
import shop.catalog.product.ProductBatch;
import shop.catalog.product.ProductResource;
import shop.catalog.product.ProductService;
import shop.catalog.product.search.query.Listing;
import shop.catalog.product.search.query.Search;

/** Many products at a time: a search, or a batch by id. */
@Path(ProductResource.PATH)
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Products")
public class ProductListResource {

    private static final Set<String> BATCH_PARAMETERS = Set.of("ids", "drafts");

    private final ProductLists lists;
    private final SearchCursors cursors;
    private final GuardedCache<Long, Product> cache;
    private final DraftReads uncached;
    private final ProductService products;
    private final Requester.Source requesters;
    private final Caller caller;

    ProductListResource(
            ProductLists lists,
            SearchCursors cursors,
            GuardedCache<Long, Product> cache,
            DraftReads uncached,
            ProductService products,
            Requester.Source requesters,
            Caller caller) {
        this.lists = lists;
        this.cursors = cursors;
        this.cache = cache;
        this.uncached = uncached;
        this.products = products;
        this.requesters = requesters;
        this.caller = caller;
    }

    @GET
    @Operation(operationId = "listProducts", summary = "Find products, or read some by id")
    @APIResponse(
            responseCode = "200",
            description = "A page, or with `ids` a batch",
            content = @Content(schema = @Schema(oneOf = {ProductPage.class, ProductBatch.class})))
    @APIResponse(responseCode = "304", description = "If-None-Match names the same answer")
    public Uni<?> list(
            @RestQuery("ids")
                    @Parameter(
                            description = "Up to 200 ids with commas between, read through the cache; takes no filter")
                    List<String> ids,
            @BeanParam SearchQuery query,
            @BeanParam PageQuery page,
            UriInfo uri,
            @Context HttpServerRequest request) {
        Set<String> given = uri.getQueryParameters().keySet();
        return given.contains("ids") ? batch(ids, query.drafts, given) : search(query, page, request);
    }

    private Uni<?> batch(List<String> ids, boolean drafts, Set<String> given) {
        for (String name : given) {
            if (!BATCH_PARAMETERS.contains(name)) {
                throw ProblemException.invalid(name, "cannot be combined with ids");
            }
        }
        String list = String.join(",", ids);
        if (!drafts) {
            return cache.answerAll(list);
        }
        List<Long> numbers = KeyFormat.ID.requireAll("ids", list);
        return uncached.read(Roles.CATALOG_WRITER, () -> products.getAll(numbers));
    }

    private Uni<QueryAnswer> search(SearchQuery query, PageQuery page, HttpServerRequest request) {
        Listing listing = query.listing(new QueryStringDecoder(request.uri()).parameters());
        String cursor = page.cursor();
        Search search = new Search(
                listing, cursor == null ? null : cursors.decode(cursor, listing), page.limit(), query.facets());
        Uni<Void> allowed = query.drafts
                ? caller.require(Roles.CATALOG_WRITER)
                : Uni.createFrom().voidItem();
        var wish = new ProductLists.Request(
                search,
                Strings.nullToEmpty(request.query()),
                requesters.current().client());
        return allowed.chain(() -> Futures.toUni(() -> lists.answer(wish)));
    }
}
