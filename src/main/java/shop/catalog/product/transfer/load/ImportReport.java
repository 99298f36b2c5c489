package shop.catalog.product.transfer.load;

import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import shop.catalog.product.transfer.csv.Fault;
import shop.catalog.product.transfer.csv.Faults;
import shop.catalog.product.transfer.format.Warning;

/** What an import did, or would do. Each row that is not empty counts in one of the five numbers. */
public record ImportReport(
        @Schema(enumeration = {"shopify", "shopify-inventory", "woocommerce", "catalog"})
        String format,

        boolean dryRun,
        long created,
        long updated,
        long unchanged,
        long skipped,

        @Schema(description = "Rows with a fault, which onError=skip has left out")
        long failed,

        List<RowWarning> warnings,

        @Schema(description = "The first " + Faults.MAX_REPORTED + " faults of the failed rows")
        List<Fault> errors,

        @Schema(description = "The first " + MAX_SKIPS + " rows that are no product of their own")
        List<Skip> skips,

        @Schema(description = "Columns that played no part") List<String> ignoredColumns) {

    static final int MAX_SKIPS = 1000;
    static final int MAX_WARNED_ROWS = 20;

    public record Skip(
            long row,
            @Schema(examples = "only adds an image") String reason) {}

    @Schema(name = "ImportWarning")
    public record RowWarning(
            Warning kind,
            String message,
            long count,

            @Schema(description = "The first " + MAX_WARNED_ROWS + " of its rows")
            List<Long> rows) {}
}
