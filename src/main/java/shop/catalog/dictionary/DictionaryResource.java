package shop.catalog.dictionary;

import cacheguard.cache.Answer;
import cacheguard.cache.CoherentWrite;
import cacheguard.cache.GuardedCache;
import cacheguard.cache.KeyFormat;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import cacheguard.http.cached.FrontFiltered;
import cacheguard.http.conditional.Conditions;
import cacheguard.http.paging.Cursors;
import cacheguard.http.paging.Page;
import cacheguard.http.paging.PageQuery;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.security.PermitAll;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.Comparator;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import shop.catalog.Roles;

/** Dictionaries, which anybody may read. */
@Path("/dictionaries")
@Produces(MediaType.APPLICATION_JSON)
@Tag(name = "Dictionaries")
class DictionaryResource {

    @RegisterForReflection
    record After(@NotNull String name) {}

    private static final KeyFormat<String> NAME = KeyFormat.matching(DictionaryLoader.NAME, DictionaryLoader.NAME_RULE);
    private static final KeyFormat<String> CODE = KeyFormat.text(EntryRequest.MAX_TEXT);

    private final GuardedCache<String, Dictionary> cache;
    private final Cursors cursors;
    private final DictionaryService service;
    private final DatabaseGuard database;

    DictionaryResource(
            GuardedCache<String, Dictionary> cache,
            Cursors cursors,
            DictionaryService service,
            DatabaseGuard database) {
        this.cache = cache;
        this.cursors = cursors;
        this.service = service;
        this.database = database;
    }

    @GET
    @Operation(summary = "List the dictionaries by name")
    @APIResponse(responseCode = "200", description = "A page")
    public Uni<Answer<Page<DictionarySummary>>> listDictionaries(@BeanParam PageQuery query) {
        return cache.answer(DictionaryLoader.ALL).map(all -> {
            List<DictionarySummary> summaries = all.value().stream()
                    .flatMap(sizes -> sizes.entries().stream())
                    .map(entry -> new DictionarySummary(entry.code(), Long.parseLong(entry.label())))
                    .toList();
            return all.with(cursors.cut(
                    summaries,
                    query,
                    After.class,
                    summary -> new After(summary.name()),
                    Comparator.comparing(After::name)));
        });
    }

    @GET
    @Path("/{name}")
    @PermitAll
    @FrontFiltered(DictionaryLoader.class)
    @Operation(summary = "Read a dictionary with all its entries")
    @APIResponse(responseCode = "200", description = "The dictionary")
    @APIResponse(responseCode = "404", description = "No such dictionary")
    public Uni<Answer<Dictionary>> get(@RestPath @Parameter(example = "categories") String name) {
        return cache.answer(NAME.require("name", name));
    }

    @PUT
    @Path("/{name}/entries/{code}")
    @Consumes(MediaType.APPLICATION_JSON)
    @RolesAllowed(Roles.CATALOG_WRITER)
    @CoherentWrite
    @Operation(
            summary = "Create or replace an entry",
            description = "The first entry creates its dictionary. If-Match takes the dictionary's ETag.")
    @APIResponseSchema(value = Dictionary.Entry.class, responseCode = "200", responseDescription = "Replaced")
    @APIResponse(
            responseCode = "201",
            description = "Created",
            content = @Content(schema = @Schema(implementation = Dictionary.Entry.class)))
    @APIResponse(
            responseCode = "409",
            description = "The parent would close a cycle, or there is no room for the entry")
    public Uni<Response> putDictionaryEntry(
            @RestPath @Parameter(example = "categories") String name,
            @RestPath @Parameter(example = "hoodies") String code,
            @BeanParam Conditions conditions,
            @NotNull @Valid EntryRequest request) {
        requireKey(name, code);
        Dictionary.Entry entry = new Dictionary.Entry(code, request.label(), request.parent());
        return database.call(Lane.WRITE, () -> service.put(name, code, request, conditions))
                .map(created ->
                        Response.status(created ? 201 : 200).entity(entry).build());
    }

    @DELETE
    @Path("/{name}/entries/{code}")
    @RolesAllowed(Roles.CATALOG_WRITER)
    @CoherentWrite
    @Operation(summary = "Delete an entry", description = "The dictionary goes with its last entry.")
    @APIResponse(responseCode = "204", description = "Deleted")
    @APIResponse(responseCode = "404", description = "No such entry")
    @APIResponse(responseCode = "409", description = "The entry has children, is in use, or is the location default")
    public Uni<Void> deleteDictionaryEntry(
            @RestPath String name, @RestPath String code, @BeanParam Conditions conditions) {
        requireKey(name, code);
        return database.run(Lane.WRITE, () -> service.delete(name, code, conditions));
    }

    private static void requireKey(String name, String code) {
        NAME.require("name", name);
        CODE.require("code", code);
    }
}
