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
import com.google.common.collect.Lists;
import jakarta.inject.Singleton;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.Product;
import shop.catalog.product.ProductLoader;
import shop.catalog.product.ProductService;
import shop.catalog.product.search.query.Found.Hit;

/** Fetches the products of a page as JSON. They come from the product cache, so they can be newer than the index. */
@Singleton
class PageItems {

    /** A hit, and the product as it is now, which is null if it has gone. */
    record Item(Hit hit, @Nullable Document json, boolean stale) {

        boolean asIndexed() {
            return json != null && version(json.json()) == hit.version();
        }
    }

    private static final byte[] VERSION = "\"version\":".getBytes(UTF_8);

    private final CacheReader cache;
    private final DatabaseGuard database;
    private final ProductService products;
    private final Documents documents;

    PageItems(CacheRegistry caches, DatabaseGuard database, ProductService products, Documents documents) {
        this.cache = caches.loadedBy(ProductLoader.class);
        this.database = database;
        this.products = products;
        this.documents = documents;
    }

    CompletableFuture<List<Item>> fetch(List<Hit> hits, boolean drafts) {
        return drafts
                ? fromDatabase(hits)
                : Futures.all(hits.stream().map(this::fromCache).toList());
    }

    private CompletableFuture<Item> fromCache(Hit hit) {
        String key = Long.toString(hit.id());
        Copy known = cache.peek(key);
        return (known != null ? completedFuture(known) : cache.read(key, Client.INTERNAL))
                .thenApply(copy -> new Item(hit, copy.document(), copy.source() == Source.STALE));
    }

    /** No cache holds a draft. */
    private CompletableFuture<List<Item>> fromDatabase(List<Hit> hits) {
        return database.submit(Lane.SEARCH, () -> {
            Map<Long, Document> found = products.getAll(Lists.transform(hits, Hit::id)).items().stream()
                    .collect(toMap(Product::id, documents::of));
            return hits.stream()
                    .map(hit -> new Item(hit, found.get(hit.id()), false))
                    .toList();
        });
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
