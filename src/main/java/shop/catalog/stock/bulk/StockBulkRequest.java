package shop.catalog.stock.bulk;

import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.util.List;
import shop.catalog.bulk.BulkWrites;

/** Describes the body for OpenAPI. The service reads each item by itself, as the single calls read theirs. */
record StockBulkRequest(
        @NotNull @Size(max = BulkWrites.MAX_ITEMS) List<StockBulkItem> items) {}
