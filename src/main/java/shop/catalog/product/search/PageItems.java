package shop.catalog.product.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toMap;

import cacheguard.async.Futures;
import cacheguard.cache.Client;
import cacheguard.cache.Document;
import cacheguard.cache.Documents;
import cacheguard.cache.Source;
import cacheguard.cache.runtime.CacheRegistry;
import cacheguard.cache.store.Copy;
import cacheguard.cache.strategy.CacheReader;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.google.common.collect.Lists;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.Product;
import shop.catalog.product.ProductLoader;
import shop.catalog.product.ProductService;
import shop.catalog.product.search.query.Filters;
import shop.catalog.product.search.query.Found.Hit;

/** Fetches the products of a page as JSON. They come from the product cache, so they can be newer than the index. */
@Singleton
class PageItems {

    /**
     * A hit, and the product as it is now, which is null if it has gone.
     *
     * @param asIndexed whether the two agree
     */
    record Item(Hit hit, @Nullable Document json, boolean asIndexed, boolean stale) {}

    private static final byte[] VERSION = "\"version\":".getBytes(UTF_8);

    private final CacheReader cache;
    private final DatabaseGuard database;
    private final ProductService products;
    private final Documents documents;
    private final ObjectReader reader;

    PageItems(
            CacheRegistry caches,
            DatabaseGuard database,
            ProductService products,
            Documents documents,
            ObjectMapper mapper) {
        this.cache = caches.loadedBy(ProductLoader.class);
        this.database = database;
        this.products = products;
        this.documents = documents;
        this.reader = mapper.reader().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    }

    CompletableFuture<List<Item>> fetch(List<Hit> hits, Filters filters) {
        return filters.drafts()
                ? fromDatabase(hits, filters)
                : Futures.all(hits.stream().map(hit -> fromCache(hit, filters)).toList());
    }

    private CompletableFuture<Item> fromCache(Hit hit, Filters filters) {
        String key = Long.toString(hit.id());
        Copy known = cache.peek(key);
        return (known != null ? completedFuture(known) : cache.read(key, Client.INTERNAL))
                .thenApply(copy -> item(hit, copy.document(), filters, copy.source() == Source.STALE));
    }

    /** No cache holds a draft. */
    private CompletableFuture<List<Item>> fromDatabase(List<Hit> hits, Filters filters) {
        return database.submit(Lane.SEARCH, () -> {
            Map<Long, Document> found = products.getAll(Lists.transform(hits, Hit::id)).items().stream()
                    .collect(toMap(Product::id, documents::of));
            return hits.stream()
                    .map(hit -> item(hit, found.get(hit.id()), filters, false))
                    .toList();
        });
    }

    private Item item(Hit hit, @Nullable Document json, Filters filters, boolean stale) {
        boolean asIndexed = json != null
                && version(json.json()) == hit.version()
                && (hit.timedPrice() == null || hit.timedPrice().compareTo(price(json, filters.currency())) == 0);
        return new Item(hit, json, asIndexed, stale);
    }

    /** Parses only as far as the price, which comes before the long fields. */
    private BigDecimal price(Document json, @Nullable String currency) {
        try {
            boolean own = currency == null || currency.equals(read(json, "/currency", String.class));
            return read(json, own ? "/currentPrice" : "/prices/" + currency + "/currentPrice", BigDecimal.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private <T> T read(Document json, String pointer, Class<T> type) throws IOException {
        return reader.at(pointer).readValue(json.json(), type);
    }

    /** Reads from the end, where the version stands, since parsing every item would cost more than finding it. */
    private static long version(byte[] json) {
        int at = json.length - VERSION.length;
        while (at > 0 && !Arrays.equals(json, at, at + VERSION.length, VERSION, 0, VERSION.length)) {
            at--;
        }
        long version = 0;
        for (at += VERSION.length; Character.isDigit(json[at]); at++) {
            version = 10 * version + json[at] - '0';
        }
        return version;
    }
}
