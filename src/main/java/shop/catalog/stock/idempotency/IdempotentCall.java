package shop.catalog.stock.idempotency;

import java.util.List;

/**
 * A request that came with an {@code Idempotency-Key}.
 *
 * @param ids digests of the caller and the key, under which to look for a receipt, in that order
 * @param fingerprint a digest of what was asked
 * @param <T> the answer
 */
public record IdempotentCall<T>(List<String> ids, String fingerprint, Class<T> answerType) {

    /** Where a new receipt goes. */
    String id() {
        return ids.get(ids.size() - 1);
    }
}
