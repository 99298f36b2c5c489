package shop.catalog.product.transfer;

import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import cacheguard.http.conditional.Conditions;
import io.quarkus.logging.Log;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import shop.catalog.Roles;
import shop.catalog.product.transfer.export.ExportService;

/** Gives the whole catalog as a file. It holds drafts, so it is for writers. */
@Path("/products/export")
@Tag(name = "Products")
class ExportResource {

    private final ExportService exports;
    private final DatabaseGuard database;
    private final TransferConfig config;

    ExportResource(ExportService exports, DatabaseGuard database, TransferConfig config) {
        this.exports = exports;
        this.database = database;
        this.config = config;
    }

    @GET
    @RolesAllowed(Roles.CATALOG_WRITER)
    @Operation(summary = "Download all products and their stock as CSV")
    @APIResponse(responseCode = "200", description = "The file, streamed", content = @Content(mediaType = "text/csv"))
    public Uni<Void> exportProducts(@Context HttpServerRequest request, @Context HttpServerResponse response) {
        // The file is streamed, so it has no tag, and no filter comes between it and the client.
        Conditions.requireMatch(request, null);
        if (Conditions.notModified(request, null)) {
            response.setStatusCode(304).end();
            return Uni.createFrom().voidItem();
        }
        CsvDownload download = new CsvDownload(request, config);
        return database.run(Lane.BULK, () -> exports.write(download))
                .invoke(download::close)
                .onFailure(failure -> download.isUnderWay())
                .recoverWithItem(failure -> {
                    Log.warnf("An export broke off: %s", failure);
                    download.abort();
                    return null;
                });
    }
}
