package shop.catalog.product.transfer;

import cacheguard.cache.CoherentWrite;
import cacheguard.cache.GuardedCache;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import cacheguard.http.auth.Caller;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import java.io.Reader;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.enums.ParameterIn;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import shop.catalog.Roles;
import shop.catalog.product.search.index.RollCall;
import shop.catalog.product.transfer.load.ImportOptions;
import shop.catalog.product.transfer.load.ImportReport;
import shop.catalog.product.transfer.load.ImportService;
import shop.catalog.stock.StockLevel;

/** Takes a shop's product file. */
@Path("/products/import")
@Tag(name = "Products")
class ImportResource {

    private final ImportService imports;
    private final DatabaseGuard database;
    private final GuardedCache<Long, StockLevel> stock;
    private final RollCall indexes;
    private final Caller caller;
    private final TransferConfig config;

    ImportResource(
            ImportService imports,
            DatabaseGuard database,
            GuardedCache<Long, StockLevel> stock,
            RollCall indexes,
            Caller caller,
            TransferConfig config) {
        this.imports = imports;
        this.database = database;
        this.stock = stock;
        this.indexes = indexes;
        this.caller = caller;
        this.config = config;
    }

    @POST
    @RolesAllowed(Roles.CATALOG_WRITER)
    @CoherentWrite
    // Browsers on Windows send a .csv file as Excel's type.
    @Consumes({"text/*", "application/csv", "application/vnd.ms-excel", MediaType.APPLICATION_OCTET_STREAM})
    @Produces(MediaType.APPLICATION_JSON)
    @Operation(summary = "Create and update products from a Shopify, WooCommerce or exported CSV file")
    @RequestBody(
            required = true,
            content =
                    @Content(
                            mediaType = "text/csv",
                            schema = @Schema(type = SchemaType.STRING),
                            example = "sku,name,price,currency,onHand\nMUG-1,Enamel mug,12.50,EUR,40"))
    @Parameter(
            name = ImportQuery.CURRENCY,
            in = ParameterIn.QUERY,
            description = "The currency of prices whose row names none; a stored product with another gains this one",
            schema = @Schema(type = SchemaType.STRING))
    @Parameter(
            name = ImportQuery.TIME_ZONE,
            in = ParameterIn.QUERY,
            description = "The time zone of sale dates that name none, such as Europe/Berlin; UTC by default",
            schema = @Schema(type = SchemaType.STRING))
    @Parameter(
            name = ImportQuery.DECIMAL,
            in = ParameterIn.QUERY,
            description = "The decimal mark, for numbers such as 1,250",
            schema =
                    @Schema(
                            type = SchemaType.STRING,
                            enumeration = {"point", "comma"}))
    @Parameter(
            name = ImportQuery.DRY_RUN,
            in = ParameterIn.QUERY,
            description = "Reports without writing",
            schema = @Schema(type = SchemaType.BOOLEAN))
    @Parameter(
            name = ImportQuery.ON_ERROR,
            in = ParameterIn.QUERY,
            description = "Whether a faulty row refuses the file, or is left out and listed",
            schema =
                    @Schema(
                            type = SchemaType.STRING,
                            enumeration = {"abort", "skip"}))
    @Parameter(
            name = ImportQuery.STOCK,
            in = ParameterIn.QUERY,
            description = "Whether to set the stock of existing products, which needs the stock-writer role",
            schema =
                    @Schema(
                            type = SchemaType.STRING,
                            enumeration = {"keep", "overwrite"}))
    @APIResponse(responseCode = "200", description = "What was imported")
    @APIResponse(responseCode = "400", description = "Nothing was imported; errors lists rows, columns and causes")
    @APIResponse(
            responseCode = "409",
            description = "Stock is reserved or needs a location, the dictionaries are full, or a write came between")
    @APIResponse(responseCode = "413", description = "The file is too large")
    @APIResponse(responseCode = "415", description = "The media type or charset is not supported")
    public Uni<ImportReport> importProducts(RoutingContext context, HttpHeaders headers) {
        ImportOptions options = ImportQuery.parse(context.queryParams());
        Reader file = CsvUpload.open(context, headers.getMediaType(), config);
        String actor = caller.actor();
        return caller.require(options.overwriteStock() ? Roles.STOCK_WRITER : Roles.CATALOG_WRITER)
                .chain(() -> database.call(Lane.BULK, () -> imports.run(file, options, actor)))
                .call(result -> stock.evict(result.restocked()))
                .call(() -> options.dryRun() ? Uni.createFrom().voidItem() : indexes.awaitListed())
                .map(ImportService.Result::report);
    }
}
