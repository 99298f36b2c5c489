package shop.catalog.product.search;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toSet;

import cacheguard.cache.Document;
import cacheguard.cache.Documents;
import cacheguard.http.cached.QueryAnswer;
import cacheguard.http.cached.QueryAnswer.Freshness;
import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import shop.catalog.product.Product;
import shop.catalog.product.search.PageItems.Item;
import shop.catalog.product.search.index.ProductIndex;
import shop.catalog.product.search.index.Snapshot;
import shop.catalog.product.search.query.Filters;
import shop.catalog.product.search.query.Finder;
import shop.catalog.product.search.query.Found;
import shop.catalog.product.search.query.Listing;
import shop.catalog.product.search.query.Place;
import shop.catalog.product.search.query.Search;
import shop.catalog.product.search.query.Sort;
import shop.catalog.product.search.text.TextQuery;
import shop.catalog.product.search.text.TextSearch;

/** A whole list, from top to bottom: wait for the index, find the page, fetch its items, and check that they agree. */
@Singleton
record ProductLists(
        ProductIndex index,
        SearchLane lane,
        HotPages hotPages,
        PageItems items,
        TextSearch text,
        SearchCursors cursors,
        ObjectMapper mapper,
        Documents documents) {

    /**
     * One caller's wish for a page.
     *
     * @param query as it was spelt
     */
    record Request(Search search, String query, String client) {}

    private record Fetched(Found found, List<Item> items, Freshness freshness) {}

    CompletableFuture<QueryAnswer> answer(Request request) {
        return attempt(request, false);
    }

    private CompletableFuture<QueryAnswer> attempt(Request request, boolean rerun) {
        return index.awaitCurrent(rerun)
                .thenCompose(freshness -> lane.submit(request.client, () -> find(request, freshness, rerun)))
                .thenCompose(Supplier::get);
    }

    /** Gives the last step, which must not keep this turn in the lane while it waits for another. */
    private CompletableFuture<Supplier<CompletableFuture<QueryAnswer>>> find(
            Request request, Freshness awaited, boolean rerun) {
        // Of a crowd that waited for one page, only the first works it out. An index that lags vouches for none.
        Document hot = awaited == Freshness.CATCHING_UP ? null : hotPages.get(request.query);
        if (hot != null) {
            return completedFuture(() -> completedFuture(new QueryAnswer(hot, awaited)));
        }
        Found found = index.read(snapshot -> Finder.find(snapshot, request.search, wordsIn(snapshot)));
        return items.fetch(found.hits(), request.search.listing().filters()).thenApply(fetched -> {
            Freshness freshness = awaited == Freshness.STALE || fetched.stream().anyMatch(Item::stale)
                    ? Freshness.STALE
                    : found.catchingUp() ? Freshness.CATCHING_UP : awaited;
            return finish(request, new Fetched(found, fetched, freshness), rerun);
        });
    }

    /** A page is written in its turn. Last steps can run many at once, and their pages would fill the heap. */
    private Supplier<CompletableFuture<QueryAnswer>> finish(Request request, Fetched page, boolean rerun) {
        if (page.items.stream().allMatch(Item::asIndexed)) {
            QueryAnswer answer = write(request.search, page, page.items);
            if (page.freshness == Freshness.CURRENT) {
                hotPages.offer(request.query, request.search, page.found.stamp(), answer.document());
            }
            return () -> completedFuture(answer);
        } else if (!rerun && page.freshness == Freshness.CURRENT) {
            return () -> attempt(request, true);
        }
        return () -> lane.submit(
                request.client,
                () -> completedFuture(write(request.search, page, stillListed(request.search, page.items))));
    }

    /** Drops the items that have gone, or have changed so that they no longer match. */
    private List<Item> stillListed(Search search, List<Item> fetched) {
        Filters filters = search.listing().filters().whateverTheStock();
        Search unpaged = new Search(new Listing(filters, Sort.NEWEST, false), null, fetched.size(), Set.of());
        List<Product> changed = fetched.stream()
                .filter(item -> item.json() != null && !item.asIndexed())
                .map(item -> parse(requireNonNull(item.json())))
                .toList();
        Found matching = index.read(
                snapshot -> snapshot.ofOnly(changed, text, few -> Finder.find(few, unpaged, wordsIn(snapshot))));
        Set<Long> ids = matching.hits().stream().map(Found.Hit::id).collect(toSet());
        return fetched.stream()
                .filter(item -> item.asIndexed() || ids.contains(item.hit().id()))
                .toList();
    }

    /** What counts as a typo depends on the whole index. */
    private Function<String, TextQuery> wordsIn(Snapshot snapshot) {
        return words -> text.query(words, snapshot.reader());
    }

    private QueryAnswer write(Search search, Fetched page, List<Item> listed) {
        Place last = page.found.last();
        ProductPage frame = ProductPage.withoutItems(
                search, page.found, last == null ? null : cursors.encode(last, search.listing()));
        List<Document> json =
                listed.stream().map(item -> requireNonNull(item.json())).toList();
        return new QueryAnswer(ProductPage.fill(documents.of(frame), json), page.freshness);
    }

    private Product parse(Document json) {
        try {
            return mapper.readValue(json.json(), Product.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
