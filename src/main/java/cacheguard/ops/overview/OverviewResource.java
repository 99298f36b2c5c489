package cacheguard.ops.overview;

import cacheguard.cache.runtime.CacheAdmin;
import cacheguard.ops.Operators;
import cacheguard.ops.clients.ClientReport;
import cacheguard.ops.instances.Diagnosis;
import cacheguard.ops.instances.Instances;
import cacheguard.ops.instances.Survey;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;

/** All that a console shows, in one call that it may make each second. It answers with both servers down. */
@Path("/admin/overview")
@RolesAllowed(Operators.ROLE)
@Tag(name = "Operations")
class OverviewResource {

    /**
     * The state of the whole service.
     *
     * @param until when the last of the caches' seconds ended
     * @param clients the 20 that read most absent keys, and all that are blocked
     */
    record Overview(
            Diagnosis diagnosis,
            Reach database,
            Reach redis,
            Instant until,
            List<CacheOverview> caches,
            List<ClientReport> clients) {}

    /** Whether all, some or none of the instances that report can use a server. */
    enum Reach {
        @JsonProperty("up")
        UP,
        @JsonProperty("partial")
        PARTIAL,
        @JsonProperty("down")
        DOWN;

        static Reach of(Diagnosis diagnosis, Function<Diagnosis.Instance, @Nullable Boolean> server) {
            List<@Nullable Boolean> views =
                    diagnosis.instances().stream().map(server).toList();
            if (!views.contains(true)) {
                return DOWN;
            }
            return views.contains(false) ? PARTIAL : UP;
        }
    }

    private static final int CLIENTS = 20;

    private final Instances instances;
    private final CacheAdmin caches;
    private final ObjectMapper mapper;

    OverviewResource(Instances instances, CacheAdmin caches, ObjectMapper mapper) {
        this.instances = instances;
        this.caches = caches;
        this.mapper = mapper;
    }

    @GET
    @Operation(
            summary = "Show the diagnosis, the servers, two minutes of each cache and the clients, over all instances")
    public Overview get() {
        Survey survey = instances.survey();
        Diagnosis diagnosis = survey.diagnosis();
        List<ClientReport> clients = ClientReport.all(survey, caches.blocks());
        return new Overview(
                diagnosis,
                Reach.of(diagnosis, Diagnosis.Instance::databaseUp),
                Reach.of(diagnosis, Diagnosis.Instance::redisUp),
                survey.until(),
                caches.states().stream()
                        .map(cache -> CacheOverview.of(cache, survey, mapper))
                        .toList(),
                Stream.concat(
                                clients.stream().limit(CLIENTS),
                                clients.stream().skip(CLIENTS).filter(client -> client.blockedUntil() != null))
                        .toList());
    }
}
