package cacheguard.ops.checklist;

import cacheguard.ops.Operators;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** Says whether this deployment is ready for a sale. It answers with both servers down. */
@Path("/admin/checklist")
@RolesAllowed(Operators.ROLE)
@Tag(name = "Operations")
class ChecklistResource {

    /**
     * The outcome.
     *
     * @param ready whether every check passed
     */
    record Checklist(boolean ready, List<Check> checks) {}

    private final InstanceChecks instance;
    private final RedisChecks redis;
    private final CacheChecks caches;

    ChecklistResource(InstanceChecks instance, RedisChecks redis, CacheChecks caches) {
        this.instance = instance;
        this.redis = redis;
        this.caches = caches;
    }

    @GET
    @Operation(summary = "Inspect this instance, its caches and Redis")
    public Checklist get() {
        List<Check> checks = new ArrayList<>(instance.inspect());
        checks.addAll(redis.inspect());
        checks.addAll(caches.inspect());
        return new Checklist(checks.stream().allMatch(check -> check.status() == Check.Status.PASS), checks);
    }
}
