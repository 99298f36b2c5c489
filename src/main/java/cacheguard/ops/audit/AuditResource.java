package cacheguard.ops.audit;

import cacheguard.http.paging.Cursors;
import cacheguard.http.paging.Page;
import cacheguard.http.paging.PageQuery;
import cacheguard.ops.Operators;
import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** The audit log. */
@Path("/admin/audit")
@RolesAllowed(Operators.ROLE)
@Tag(name = "Operations")
class AuditResource {

    @RegisterForReflection
    record Place(long id) {}

    private final Auditor auditor;
    private final Cursors cursors;

    AuditResource(Auditor auditor, Cursors cursors) {
        this.auditor = auditor;
        this.cursors = cursors;
    }

    @GET
    @Operation(summary = "List what operators have changed, newest first")
    public Page<AuditEntry> listAuditEntries(@BeanParam PageQuery page) {
        String cursor = page.cursor();
        int limit = page.limit();
        long before = cursor == null
                ? Long.MAX_VALUE
                : cursors.decode(cursor, Place.class).id();
        return cursors.page(auditor.before(before, limit + 1), limit, entry -> new Place(entry.id()));
    }
}
