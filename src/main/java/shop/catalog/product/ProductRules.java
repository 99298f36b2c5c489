package shop.catalog.product;

import static java.util.Objects.requireNonNull;

import cacheguard.http.json.StrictJson;
import cacheguard.http.problem.ProblemException;
import com.fasterxml.jackson.databind.JsonNode;
import java.sql.SQLException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a valid request makes of a product, and why one is refused. It holds for single and bulk writes alike. */
public final class ProductRules {

    private static final String RESTRICT_VIOLATION = "23001";
    private static final String FOREIGN_KEY_VIOLATION = "23503";
    private static final String UNIQUE_VIOLATION = "23505";

    private ProductRules() {}

    public static ProductRequest created(ProductRequest request) {
        return request.stored(null, 1);
    }

    /** Returns the product after the edit, which equals {@code current} if the edit changes nothing. */
    public static ProductRequest edited(ProductRequest current, ProductRequest edit) {
        long version = requireNonNull(current.version());
        // A body that changes nothing may be a repeat of the very write that outdated it.
        if (edit.stored(current.sku(), version).equals(current)) {
            return current;
        }
        if (edit.version() != null && edit.version() != version) {
            throw ProblemException.conflict("The body is from version " + edit.version() + ", but the product is at "
                            + version + ". Read it again.")
                    .with("field", "version");
        }
        return edit.stored(current.sku(), version + 1);
    }

    /** What a PUT makes of a product. A client that knows no sales or currencies leaves them out, and must not end them. */
    static UnaryOperator<ProductRequest> replacement(JsonNode body, StrictJson json) {
        // A bad body is refused here, before it costs the database anything.
        ProductRequest request = json.bindValid(body, ProductRequest.class);
        return current -> {
            ProductRequest whole = request.withSaleAndPrices(
                    body.has("sale") ? request.sale() : current.sale(),
                    body.has("prices") ? request.prices() : current.prices());
            // What is kept may not suit a new currency.
            return whole.currency().equals(current.currency()) ? whole : json.valid(whole);
        };
    }

    /** Returns the edit, unless it changes the currency and so relabels a sale's price that the body does not state. */
    public static ProductRequest withoutRelabelling(
            ProductRequest current, ProductRequest edit, @Nullable JsonNode body) {
        boolean stated = body != null && body.path("sale").has("price");
        if (edit.sale() != null && !stated && !edit.currency().equals(current.currency())) {
            throw ProblemException.invalid(
                    "sale", "is in " + current.currency() + "; send its price in the new currency, or null to end it");
        }
        return edit;
    }

    /** Explains a write that the database refused, or returns null if the caller is not to blame. */
    public static @Nullable ProblemException refusal(SQLException failure) {
        return switch (String.valueOf(failure.getSQLState())) {
            case UNIQUE_VIOLATION ->
                ProblemException.conflict("Another product has this sku.").with("field", "sku");
            case FOREIGN_KEY_VIOLATION -> unknownCategory();
            case RESTRICT_VIOLATION ->
                ProblemException.conflict(
                        "A reservation holds this product. Unpublish it, or delete it once the hold ends.");
            default -> null;
        };
    }

    public static ProblemException notFound(long id) {
        return ProblemException.notFound("There is no product " + id + ".");
    }

    public static ProblemException unknownCategory() {
        return ProblemException.invalid("category", "must be a code of the categories dictionary");
    }
}
