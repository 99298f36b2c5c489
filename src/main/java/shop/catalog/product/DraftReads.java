package shop.catalog.product;

import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import cacheguard.http.auth.Caller;
import cacheguard.http.cached.DocumentResponses;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.util.function.Supplier;

/** Answers a caller who may see unpublished products. No cache holds those, so it reads the database. */
@Singleton
public record DraftReads(Caller caller, DatabaseGuard database, DocumentResponses responses) {

    public Uni<Response> read(String role, Supplier<Object> query) {
        return caller.require(role).chain(() -> database.call(Lane.LOAD, query)).map(responses::ok);
    }
}
