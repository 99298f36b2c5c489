package cacheguard.ops.clients;

import cacheguard.http.paging.Cursors;
import cacheguard.http.paging.Page;
import cacheguard.http.paging.PageQuery;
import cacheguard.ops.Operators;
import cacheguard.ops.clients.ClientControl.BlockRequest;
import cacheguard.ops.clients.ClientControl.ClientReport;
import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import java.util.Comparator;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

/** The clients that read absent keys. */
@Path("/admin/clients")
@RolesAllowed(Operators.ROLE)
@Tag(name = "Operations")
class ClientResource {

    @RegisterForReflection
    record Place(double rate, @NotNull String client) {

        static Place of(ClientReport report) {
            return new Place(report.notFoundPerSecond() + report.emptyLoadsPerSecond(), report.client());
        }
    }

    private static final Comparator<Place> WORST_FIRST =
            Comparator.comparingDouble(Place::rate).reversed().thenComparing(Place::client);

    private final ClientControl control;
    private final Cursors cursors;

    ClientResource(ClientControl control, Cursors cursors) {
        this.control = control;
        this.cursors = cursors;
    }

    @GET
    @Operation(summary = "List the clients that read most absent keys, and those that are blocked")
    public Page<ClientReport> listClients(@BeanParam PageQuery query) {
        return cursors.cut(control.list(), query, Place.class, Place::of, WORST_FIRST);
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
