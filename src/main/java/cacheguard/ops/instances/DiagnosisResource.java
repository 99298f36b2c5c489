package cacheguard.ops.instances;

import cacheguard.ops.Operators;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** Says which failure this is. It answers with both servers down. */
@Path("/admin/diagnosis")
@RolesAllowed(Operators.ROLE)
@Tag(name = "Operations")
class DiagnosisResource {

    private final Instances instances;

    DiagnosisResource(Instances instances) {
        this.instances = instances;
    }

    @GET
    @Operation(summary = "Diagnose the last 10 seconds of every instance")
    public Diagnosis get() {
        return instances.survey().diagnosis();
    }
}
