package shop.catalog.stock;

import cacheguard.UnavailableException;
import cacheguard.cache.Answer;
import cacheguard.cache.CacheReader;
import cacheguard.cache.Client;
import cacheguard.cache.Source;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Reads stock behind the products cache, which knows whether a product exists and is published. So stock needs no
 * filter or null markers of its own, and never shows a draft.
 */
record StockReader(CacheReader products, CacheReader figures) implements CacheReader {

    @Override
    public @Nullable Answer peek(String key) {
        Answer product = products.peek(key);
        return product != null && product.document() == null && product.source() != Source.STALE ? product : null;
    }

    @Override
    public CompletableFuture<Answer> get(String key, Client client) {
        return products.get(key, client).thenCompose(product -> {
            if (product.source() == Source.STALE) {
                throw new UnavailableException("Stock cannot be read while the database is out of reach.", null);
            }
            return product.document() == null ? CompletableFuture.completedFuture(product) : figures.get(key, client);
        });
    }
}
