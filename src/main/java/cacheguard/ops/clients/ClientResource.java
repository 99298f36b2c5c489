package cacheguard.ops.clients;

import cacheguard.cache.runtime.CacheAdmin;
import cacheguard.http.paging.Cursors;
import cacheguard.http.paging.Page;
import cacheguard.http.paging.PageQuery;
import cacheguard.ops.Operators;
import cacheguard.ops.clients.ClientControl.BlockRequest;
import cacheguard.ops.clients.ClientReport.Place;
import cacheguard.ops.instances.Instances;
import cacheguard.ops.instances.Survey;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

/** The clients that read absent keys. */
@Path("/admin/clients")
@RolesAllowed(Operators.ROLE)
@Tag(name = "Operations")
class ClientResource {

    /**
     * One page of clients.
     *
     * @param next the cursor of the next page, or null on the last
     * @param instances how many instances' reads it covers
     * @param complete false if the figures of some instance are missing
     */
    record ClientPage(List<ClientReport> items, @Nullable String next, int instances, boolean complete) {}

    private final ClientControl control;
    private final Instances instances;
    private final CacheAdmin caches;
    private final Cursors cursors;

    ClientResource(ClientControl control, Instances instances, CacheAdmin caches, Cursors cursors) {
        this.control = control;
        this.instances = instances;
        this.caches = caches;
        this.cursors = cursors;
    }

    @GET
    @Operation(summary = "List the clients that read most absent keys, and those that are blocked")
    public ClientPage listClients(@BeanParam PageQuery query) {
        Survey survey = instances.survey();
        Page<ClientReport> page = cursors.cut(
                ClientReport.all(survey, caches.blocks()), query, Place.class, ClientReport::place, Place.WORST_FIRST);
        return new ClientPage(page.items(), page.next(), survey.instances(), survey.complete());
    }

    @PUT
    @Consumes(MediaType.APPLICATION_JSON)
    @Path("/{client}/block")
    @Operation(summary = "Refuse the reads of a subject, an address or a CIDR range, for 10 minutes by default")
    public void block(@RestPath String client, @Valid @Nullable BlockRequest body) {
        control.block(client, body == null ? BlockRequest.DEFAULT : body);
    }

    @DELETE
    @Path("/{client}/block")
    @Operation(summary = "Lift a block")
    public void unblock(@RestPath String client) {
        control.unblock(client);
    }
}
