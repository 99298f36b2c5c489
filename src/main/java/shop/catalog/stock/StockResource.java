package shop.catalog.stock;

import cacheguard.cache.GuardedCache;
import cacheguard.cache.KeyFormat;
import cacheguard.http.auth.Caller;
import cacheguard.http.cached.DocumentResponses;
import cacheguard.http.cached.FrontFiltered;
import cacheguard.http.conditional.Conditions;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.security.PermitAll;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;
import shop.catalog.Roles;
import shop.catalog.product.DraftReads;
import shop.catalog.stock.idempotency.IdempotencyKeys;
import shop.catalog.stock.write.StockWrite;
import shop.catalog.stock.write.StockWrites;

/** Stock figures: public to read, and changed by whoever runs the warehouse. */
@Path("/stock")
@Tag(name = "Stock")
@Produces(MediaType.APPLICATION_JSON)
class StockResource {

    private static final String DRAFTS = "Also finds unpublished products; takes the role stock-writer";

    private final GuardedCache<Long, StockLevel> cache;
    private final DraftReads uncached;
    private final DraftStockService draftStock;
    private final DocumentResponses responses;
    private final StockWrites writes;
    private final StockService service;
    private final IdempotencyKeys keys;
    private final Caller caller;

    StockResource(
            GuardedCache<Long, StockLevel> cache,
            DraftReads uncached,
            DraftStockService draftStock,
            DocumentResponses responses,
            StockWrites writes,
            StockService service,
            IdempotencyKeys keys,
            Caller caller) {
        this.cache = cache;
        this.uncached = uncached;
        this.draftStock = draftStock;
        this.responses = responses;
        this.writes = writes;
        this.service = service;
        this.keys = keys;
        this.caller = caller;
    }

    @GET
    @Path("/{productId}")
    @PermitAll
    @FrontFiltered(StockLoader.class)
    @Operation(
            operationId = "getStock",
            summary = "Read a product's stock",
            description = "The figure is at most one second old.")
    @APIResponseSchema(
            value = StockLevel.class,
            responseCode = "200",
            responseDescription = "The stock; zeros for a product never stocked")
    @APIResponse(responseCode = "304", description = "If-None-Match names the current figure")
    @APIResponse(responseCode = "404", description = "No such published product")
    public Uni<?> get(
            @RestPath @Parameter(example = "42") String productId,
            @RestQuery("drafts") @DefaultValue("false") @Parameter(description = DRAFTS) boolean drafts) {
        long id = parseId(productId);
        return drafts ? uncached.read(Roles.STOCK_WRITER, () -> draftStock.get(id)) : cache.answer(productId);
    }

    @GET
    @Operation(operationId = "getStockBatch", summary = "Read the stock of up to 200 products")
    @APIResponseSchema(
            value = StockBatch.class,
            responseCode = "200",
            responseDescription = "The stock in the order asked; absent products are in missing")
    public Uni<?> getMany(
            @RestQuery @Parameter(required = true, description = "Product ids with commas between") List<String> ids,
            @RestQuery("drafts") @DefaultValue("false") @Parameter(description = DRAFTS) boolean drafts) {
        String all = String.join(",", ids);
        if (!drafts) {
            return cache.answerAll(all);
        }
        List<Long> numbers = KeyFormat.ID.requireAll("ids", all);
        return uncached.read(Roles.STOCK_WRITER, () -> draftStock.getAll(numbers));
    }

    @PUT
    @Path("/{productId}")
    @RolesAllowed(Roles.STOCK_WRITER)
    @Consumes(MediaType.APPLICATION_JSON)
    @Operation(operationId = "setStock", summary = "Set a product's stock")
    @APIResponseSchema(value = StockLevel.class, responseCode = "200", responseDescription = "The new stock")
    @APIResponse(responseCode = "404", description = "No such product")
    @APIResponse(responseCode = "409", description = "Less than is reserved, or no location is named among several")
    public Uni<Response> set(
            @RestPath String productId, @BeanParam Conditions conditions, @NotNull @Valid StockLevelRequest request) {
        long id = parseId(productId);
        return writes.submit(service.write(id, StockChange.set(request), conditions, caller.actor()))
                .map(responses::ok);
    }

    @POST
    @Path("/{productId}/adjustments")
    @RolesAllowed(Roles.STOCK_WRITER)
    @Consumes(MediaType.APPLICATION_JSON)
    @Operation(operationId = "adjustStock", summary = "Add to or take from a product's stock")
    @APIResponseSchema(value = StockLevel.class, responseCode = "200", responseDescription = "The new stock")
    @APIResponse(responseCode = "404", description = "No such product")
    @APIResponse(responseCode = "409", description = "It would leave less than zero, or less than is reserved")
    public Uni<Response> adjust(
            @RestPath String productId,
            @RestHeader(IdempotencyKeys.HEADER) @Parameter(description = IdempotencyKeys.DESCRIPTION) @Nullable
                    String key,
            @BeanParam Conditions conditions,
            @NotNull @Valid AdjustmentRequest request) {
        long id = parseId(productId);
        StockWrite<StockLevel> write = service.write(id, StockChange.adjust(request), conditions, caller.actor());
        return writes.submit(write.once(keys.call(key, StockLevel.class, "adjust", id, request)))
                .map(responses::ok);
    }

    @POST
    @Path("/{productId}/transfers")
    @RolesAllowed(Roles.STOCK_WRITER)
    @Consumes(MediaType.APPLICATION_JSON)
    @Operation(operationId = "transferStock", summary = "Move stock from one location to another")
    @APIResponseSchema(value = StockLevel.class, responseCode = "200", responseDescription = "The new stock")
    @APIResponse(responseCode = "404", description = "No such product")
    @APIResponse(responseCode = "409", description = "Less is available at the location that the units come from")
    public Uni<Response> transfer(
            @RestPath String productId,
            @RestHeader(IdempotencyKeys.HEADER) @Parameter(description = IdempotencyKeys.DESCRIPTION) @Nullable
                    String key,
            @BeanParam Conditions conditions,
            @NotNull @Valid TransferRequest request) {
        long id = parseId(productId);
        StockWrite<StockLevel> write = service.write(id, StockChange.transfer(request), conditions, caller.actor());
        return writes.submit(write.once(keys.call(key, StockLevel.class, "transfer", id, request)))
                .map(responses::ok);
    }

    private static long parseId(String productId) {
        return KeyFormat.ID.require("productId", productId);
    }
}
