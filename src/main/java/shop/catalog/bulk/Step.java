package shop.catalog.bulk;

import cacheguard.http.json.JsonItem;
import cacheguard.http.json.StorableText;
import cacheguard.http.problem.ProblemException;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.ProductRequest;
import shop.catalog.stock.idempotency.IdempotentCall;

/**
 * The items that one transaction may decide. It must decide the first, and may leave the last ones to the next step.
 *
 * @param call what makes a retry give this step's first answer, if the caller sent a key
 * @param patientUntil the {@link System#nanoTime} until which it waits for rows that others have locked
 */
public record Step(List<JsonItem> items, @Nullable IdempotentCall<Decided> call, long patientUntil) {

    public static final int LOCKED = 503;

    /** Once it is not, the items whose rows are locked are refused, and the others go ahead. */
    public boolean isPatient() {
        return lateness().isNegative();
    }

    public Duration lateness() {
        return Duration.ofNanos(System.nanoTime() - patientUntil);
    }

    /** The SKUs that the items may mean, but for any that no product can have. */
    public String[] skus() {
        return items.stream()
                .map(JsonItem::label)
                .filter(sku -> sku != null && StorableText.accepts(sku))
                .flatMap(sku -> Stream.of(sku, ProductRequest.trimmedSku(sku)))
                .distinct()
                .toArray(String[]::new);
    }

    /** A SKU is meant without its outer spaces, unless a product is stored with them. */
    public static String meant(String sku, Predicate<String> isStored) {
        return isStored.test(sku) ? sku : ProductRequest.trimmedSku(sku);
    }

    public static ProblemException locked() {
        return ProblemException.of(LOCKED, "Another transaction has locked this product. The item was not applied.");
    }
}
