package shop.catalog.product.search;

import cacheguard.cache.Document;
import cacheguard.cache.store.Doorkeeper;
import cacheguard.http.cached.HotQueries;
import cacheguard.http.cached.QueryAnswer;
import cacheguard.http.cached.QueryAnswer.Freshness;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.ProductResource;
import shop.catalog.product.search.index.ProductIndex;
import shop.catalog.product.search.index.Scopes;
import shop.catalog.product.search.query.Search;

/** The bytes of pages that are asked for again and again, by their query as it was spelt. None has a draft. */
@Singleton
class HotPages implements HotQueries {

    private record HotPage(Document bytes, List<String> scope, long stamp) {}

    private static final int OVERHEAD = 256;

    private final ProductIndex index;
    private final Scopes scopes;
    private final Cache<String, HotPage> pages;
    private final Doorkeeper seen = new Doorkeeper();

    HotPages(ProductIndex index, Scopes scopes, SearchConfig config) {
        this.index = index;
        this.scopes = scopes;
        this.pages = Caffeine.newBuilder()
                .maximumWeight(config.hotPagesSize().asLongValue())
                .weigher((String query, HotPage page) -> OVERHEAD + 2 * query.length() + page.bytes.json().length)
                .executor(Runnable::run)
                .build();
    }

    @Override
    public String path() {
        return ProductResource.PATH;
    }

    @Override
    public @Nullable QueryAnswer peek(String query) {
        // In this order: the scopes are only as current as the index.
        Document page = index.isCurrent() ? get(query) : null;
        return page == null ? null : new QueryAnswer(page, Freshness.CURRENT);
    }

    /** Returns the page if the index would give the same again. */
    @Nullable
    Document get(String query) {
        HotPage page = pages.getIfPresent(query);
        return page != null && page.stamp >= scopes.lastChange(page.scope) ? page.bytes : null;
    }

    /** Keeps a page from its second time on, so that those which never repeat push out nothing. */
    void offer(String query, Search search, long stamp, Document page) {
        if (!search.listing().filters().drafts() && seen.recognises(query)) {
            pages.put(query, new HotPage(page, search.scope(), stamp));
        }
    }
}
