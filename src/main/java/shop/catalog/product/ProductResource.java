package shop.catalog.product;

import cacheguard.cache.CoherentWrite;
import cacheguard.cache.GuardedCache;
import cacheguard.cache.KeyFormat;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import cacheguard.http.auth.Caller;
import cacheguard.http.cached.DocumentResponses;
import cacheguard.http.cached.FrontFiltered;
import cacheguard.http.conditional.Conditions;
import cacheguard.http.json.MergePatch;
import cacheguard.http.json.StrictJson;
import com.fasterxml.jackson.databind.JsonNode;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.security.PermitAll;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.function.UnaryOperator;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;
import shop.catalog.Roles;

/** One product at a time. Writes reach drafts and published products alike. */
@Path(ProductResource.PATH)
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Products")
public class ProductResource {

    public static final String PATH = "/products";

    private static final String ABSENT = "There is no such product";
    private static final String SKU_TAKEN = "Another product has the SKU";

    private final GuardedCache<Long, Product> cache;
    private final DraftReads uncached;
    private final ProductService service;
    private final DatabaseGuard database;
    private final DocumentResponses responses;
    private final StrictJson json;
    private final MergePatch mergePatch;
    private final Caller caller;

    ProductResource(
            GuardedCache<Long, Product> cache,
            DraftReads uncached,
            ProductService service,
            DatabaseGuard database,
            DocumentResponses responses,
            StrictJson json,
            MergePatch mergePatch,
            Caller caller) {
        this.cache = cache;
        this.uncached = uncached;
        this.service = service;
        this.database = database;
        this.responses = responses;
        this.json = json;
        this.mergePatch = mergePatch;
        this.caller = caller;
    }

    @GET
    @Path("/{id}")
    @PermitAll
    @FrontFiltered(ProductLoader.class)
    @Operation(operationId = "getProduct", summary = "Read a product, through the cache")
    @APIResponseSchema(value = Product.class, responseCode = "200", responseDescription = "The product")
    @APIResponse(responseCode = "304", description = "If-None-Match names the current version")
    @APIResponse(responseCode = "404", description = ABSENT + ", or it is a draft")
    public Uni<?> get(
            @RestPath String id,
            @RestQuery("drafts")
                    @DefaultValue("false")
                    @Parameter(description = "Also finds a draft; takes the role catalog-writer")
                    boolean drafts) {
        long number = KeyFormat.ID.require("id", id);
        return drafts ? uncached.read(Roles.CATALOG_WRITER, () -> service.get(number)) : cache.answer(id);
    }

    @POST
    @Consumes(MediaType.APPLICATION_JSON)
    @RolesAllowed(Roles.CATALOG_WRITER)
    @CoherentWrite
    @Operation(operationId = "createProduct", summary = "Create a product")
    @APIResponseSchema(value = Product.class, responseCode = "201", responseDescription = "The new product")
    @APIResponse(responseCode = "409", description = SKU_TAKEN)
    public Uni<Response> create(@NotNull @Valid ProductRequest body) {
        return database.call(Lane.WRITE, () -> service.create(body))
                .map(product -> responses.created(PATH + "/" + product.id(), product));
    }

    @PUT
    @Path("/{id}")
    @Consumes(MediaType.APPLICATION_JSON)
    @RolesAllowed(Roles.CATALOG_WRITER)
    @CoherentWrite
    @Operation(operationId = "replaceProduct", summary = "Replace a product; sale and prices stay if left out")
    @RequestBody(content = @Content(schema = @Schema(implementation = ProductRequest.class)))
    @APIResponseSchema(value = Product.class, responseCode = "200", responseDescription = "The product as it is now")
    @APIResponse(responseCode = "404", description = ABSENT)
    @APIResponse(responseCode = "409", description = SKU_TAKEN + ", or the body's version is outdated")
    public Uni<Response> replace(@RestPath String id, @BeanParam Conditions conditions, @NotNull JsonNode body) {
        return update(id, conditions, body, ProductRules.replacement(body, json));
    }

    @PATCH
    @Path("/{id}")
    @Consumes({MergePatch.MEDIA_TYPE, MediaType.APPLICATION_JSON})
    @RolesAllowed(Roles.CATALOG_WRITER)
    @CoherentWrite
    @Operation(operationId = "patchProduct", summary = "Change some fields of a product; null removes one")
    @RequestBody(
            content =
                    @Content(
                            schema = @Schema(implementation = ProductRequest.class),
                            example = "{\"price\": 19.90, \"compareAtPrice\": null}"))
    @APIResponseSchema(value = Product.class, responseCode = "200", responseDescription = "The product as it is now")
    @APIResponse(responseCode = "404", description = ABSENT)
    @APIResponse(responseCode = "409", description = SKU_TAKEN + ", or the body's version is outdated")
    public Uni<Response> patch(@RestPath String id, @BeanParam Conditions conditions, @Nullable JsonNode body) {
        return update(id, conditions, body, current -> mergePatch.apply(current, body, ProductRequest.class));
    }

    @DELETE
    @Path("/{id}")
    @RolesAllowed(Roles.CATALOG_WRITER)
    @CoherentWrite
    @Operation(operationId = "deleteProduct", summary = "Delete a product and its stock")
    @APIResponse(responseCode = "204", description = "Deleted")
    @APIResponse(responseCode = "404", description = ABSENT)
    @APIResponse(responseCode = "409", description = "A reservation holds the product")
    public Uni<Void> delete(@RestPath String id, @BeanParam Conditions conditions) {
        long number = KeyFormat.ID.require("id", id);
        String actor = caller.actor();
        return database.run(Lane.WRITE, () -> service.delete(number, conditions, actor));
    }

    private Uni<Response> update(
            String id, Conditions conditions, @Nullable JsonNode body, UnaryOperator<ProductRequest> edit) {
        long number = KeyFormat.ID.require("id", id);
        UnaryOperator<ProductRequest> checked =
                current -> ProductRules.withoutRelabelling(current, edit.apply(current), body);
        return database.call(Lane.WRITE, () -> service.update(number, conditions, checked))
                .map(responses::ok);
    }
}
