package cacheguard.http.cached;

import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import cacheguard.http.auth.Caller;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Answers a caller who may see unpublished products. No cache holds those, so it reads the database. */
@Singleton
public class DraftReads {

    private final Caller caller;
    private final DatabaseGuard origin;
    private final DocumentResponses responses;

    DraftReads(Caller caller, DatabaseGuard origin, DocumentResponses responses) {
        this.caller = caller;
        this.origin = origin;
        this.responses = responses;
    }

    public Uni<Response> one(String role, Supplier<Object> read) {
        return caller.require(role).chain(() -> origin.call(Lane.LOAD, read)).map(responses::ok);
    }

    public Uni<Response> many(String role, String commaSeparatedIds, Function<List<Long>, Object> read) {
        List<Long> ids = CachedResponses.keys(KeyFormat.ID, commaSeparatedIds).stream()
                .map(Long::valueOf)
                .toList();
        return one(role, () -> read.apply(ids));
    }
}
