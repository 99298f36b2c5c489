package shop.catalog.product.transfer.load;

import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.transfer.csv.Decimals;

/**
 * How to import a file.
 *
 * @param currency that of the prices whose row names none
 * @param decimals the decimal mark, or null to tell it from each number
 * @param timeZone that of dates which name none, or null for UTC
 * @param overwriteStock whether the file also sets the stock of products that exist
 * @param skipFaultyRows whether a fault costs only its row, and not the file
 */
public record ImportOptions(
        @Nullable String currency,
        @Nullable Decimals decimals,
        @Nullable ZoneId timeZone,
        boolean dryRun,
        boolean overwriteStock,
        boolean skipFaultyRows) {}
