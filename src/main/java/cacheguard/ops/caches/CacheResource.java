package cacheguard.ops.caches;

import cacheguard.cache.coherence.Reconciler;
import cacheguard.cache.policy.CachePolicy;
import cacheguard.cache.runtime.CacheAdmin;
import cacheguard.http.json.MergePatch;
import cacheguard.http.paging.Cursors;
import cacheguard.http.paging.Page;
import cacheguard.http.paging.PageQuery;
import cacheguard.ops.Operators;
import cacheguard.ops.instances.HotKey;
import cacheguard.ops.instances.Instances;
import cacheguard.ops.instances.Survey;
import cacheguard.ops.keys.BigKeys;
import cacheguard.ops.keys.KeyInspector;
import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import java.util.Comparator;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

/** The caches and their controls. Operators' calls are few, so unlike the rest of the API they block a worker thread. */
@Path("/admin/caches")
@RolesAllowed(Operators.ROLE)
@Tag(name = "Operations")
class CacheResource {

    /**
     * The outcome of a preload.
     *
     * @param loaded how many of the keys exist
     */
    record Preloaded(long loaded) {}

    /**
     * The most read keys of a cache.
     *
     * @param instances how many instances' reads it covers
     * @param complete false if the figures of some instance are missing
     */
    record Ranking(List<HotKey> items, int instances, boolean complete) {}

    /** The keys that a call is limited to. */
    record KeyList(@NotNull @Size(min = 1, max = 10_000) List<String> keys) {}

    @RegisterForReflection
    record Place(@NotNull String name) {}

    private final CacheAdmin caches;
    private final CacheControl control;
    private final Instances instances;
    private final Cursors cursors;

    CacheResource(CacheAdmin caches, CacheControl control, Instances instances, Cursors cursors) {
        this.caches = caches;
        this.control = control;
        this.instances = instances;
        this.cursors = cursors;
    }

    @GET
    @Operation(summary = "List the caches with their policies, hit ratios, sizes and filters")
    public Page<CacheReport> listCaches(@BeanParam PageQuery query) {
        List<CacheReport> reports =
                caches.states().stream().map(CacheReport::of).toList();
        return cursors.cut(
                reports, query, Place.class, report -> new Place(report.name()), Comparator.comparing(Place::name));
    }

    @GET
    @Path("/{name}")
    @Operation(summary = "Describe one cache")
    public CacheReport get(@RestPath String name) {
        return CacheReport.of(control.cache(name));
    }

    @PATCH
    @Path("/{name}/policy")
    @Consumes({MergePatch.MEDIA_TYPE, MediaType.APPLICATION_JSON})
    @Operation(summary = "Change a policy on every instance", description = "A null brings back the configured value.")
    @RequestBody(content = @Content(schema = @Schema(implementation = CachePolicy.class)))
    public CachePolicy changePolicy(@RestPath String name, @NotNull JsonNode patch) {
        control.changePolicy(control.cache(name), patch);
        return caches.state(name).policy();
    }

    @POST
    @Path("/{name}/flush")
    @Operation(summary = "Outdate every copy, and preload again")
    public void flush(@RestPath String name) {
        control.flush(control.cache(name));
    }

    @GET
    @Path("/{name}/keys/{key}")
    @Operation(summary = "Show one key's copies, stamps and null marker, and what the filter says, but not its value")
    public KeyInspector.KeyReport inspectKey(@RestPath String name, @RestPath String key) {
        return control.inspect(control.cache(name), key);
    }

    @DELETE
    @Path("/{name}/keys/{key}")
    @Operation(summary = "Evict one key everywhere")
    public void evictKey(@RestPath String name, @RestPath String key) {
        control.evict(control.cache(name), key);
    }

    @POST
    @Path("/{name}/preload")
    @Consumes(MediaType.APPLICATION_JSON) // Also assumed for a call with no body and no type, which spares it a 415.
    @Operation(summary = "Load the keys given, or without a body the pinned and the most read")
    public Preloaded preload(@RestPath String name, @Valid @Nullable KeyList body) {
        return new Preloaded(control.preload(control.cache(name), keys(body)));
    }

    @POST
    @Path("/{name}/filter/rebuild")
    @ResponseStatus(202)
    @Operation(summary = "Build new Bloom filters beside the old ones")
    public void rebuildFilter(@RestPath String name) {
        control.rebuildFilter(control.cache(name));
    }

    @POST
    @Path("/{name}/reconcile")
    @Consumes(MediaType.APPLICATION_JSON)
    @Operation(summary = "Compare the keys given, or a sample, with the database, and repair what differs")
    public Reconciler.Outcome reconcile(@RestPath String name, @Valid @Nullable KeyList body) {
        return control.reconcile(control.cache(name), keys(body));
    }

    @PUT
    @Path("/{name}/pins/{key}")
    @Operation(summary = "Keep a key loaded on every instance")
    public void pinKey(@RestPath String name, @RestPath String key) {
        control.pin(control.cache(name), key);
    }

    @DELETE
    @Path("/{name}/pins/{key}")
    @Operation(summary = "Stop keeping a key loaded")
    public void unpinKey(@RestPath String name, @RestPath String key) {
        control.unpin(control.cache(name), key);
    }

    @GET
    @Path("/{name}/hot-keys")
    @Operation(summary = "Rank the keys that were read most in the last 10 seconds, over all instances")
    public Ranking listHotKeys(@RestPath String name) {
        String cache = control.cache(name).name();
        Survey survey = instances.survey();
        return new Ranking(survey.hotKeys(cache), survey.instances(), survey.complete());
    }

    @GET
    @Path("/{name}/big-keys")
    @Operation(summary = "List the largest copies in Redis")
    public BigKeys.Scan listBigKeys(@RestPath String name) {
        return control.listBigKeys(control.cache(name));
    }

    @DELETE
    @Path("/{name}/big-keys")
    @Operation(summary = "Remove from Redis the copies that are larger than maxEntrySize, and list them")
    public BigKeys.Scan removeBigKeys(@RestPath String name) {
        return control.removeBigKeys(control.cache(name));
    }

    private static List<String> keys(@Nullable KeyList body) {
        return body == null ? List.of() : body.keys().stream().distinct().toList();
    }
}
