package shop.catalog.product.search.query;

import java.io.IOException;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.FixedBitSet;
import shop.catalog.product.search.index.Columns;
import shop.catalog.product.search.index.Fields;
import shop.catalog.product.search.index.MarketOffers;
import shop.catalog.product.search.index.Offer;
import shop.catalog.product.search.index.Segment;
import shop.catalog.product.search.index.Snapshot;
import shop.catalog.product.search.text.TextQuery;
import shop.catalog.product.search.text.TextQuery.Matches;

/** One pass over the matches of a search, which gives its page, its total and its facets. */
public final class Finder implements Variants.Articles {

    private final Snapshot snapshot;
    private final Filters filters;
    private final Map<String, Collection<String>> choices;
    private final FacetCounts facets;
    private final Ranking ranking;
    private final Variants variants;
    private final boolean wantsPriceRange;
    private final boolean collapse;
    private final long minPrice;
    private final long maxPrice;
    private long lowestPrice = Long.MAX_VALUE;
    private long highestPrice = -1;
    private int item = 1;
    private int total;
    private int products;

    private Finder(Snapshot snapshot, Search search) throws IOException {
        this.snapshot = snapshot;
        this.filters = search.listing().filters();
        this.choices = filters.choices(snapshot.categories());
        this.facets = new FacetCounts(snapshot, search, choices);
        this.ranking = new Ranking(snapshot, search);
        this.variants = Variants.empty(snapshot.articles());
        this.wantsPriceRange = search.facets().contains(Search.PRICE);
        this.collapse = search.listing().collapse();
        this.minPrice = filters.minPrice() == null ? 0 : Fields.price(filters.minPrice(), RoundingMode.UP);
        this.maxPrice =
                filters.maxPrice() == null ? Long.MAX_VALUE : Fields.price(filters.maxPrice(), RoundingMode.DOWN);
    }

    public static Found find(Snapshot snapshot, Search search, Function<String, TextQuery> text) throws IOException {
        return new Finder(snapshot, search).run(text);
    }

    private Found run(Function<String, TextQuery> text) throws IOException {
        TextQuery words = filters.text() == null ? null : text.apply(filters.text());
        for (Segment part : snapshot.segments()) {
            FixedBitSet docs = candidates(part);
            if (docs.scanIsEmpty()) {
                continue;
            }
            Matches matches = words == null
                    ? new Matches(docs, doc -> 0)
                    : words.match(part.context().reader(), docs);
            visit(part, matches);
        }
        variants.giveTo(this);
        Ranking.Page page = ranking.page();
        return new Found(
                page.hits(),
                page.last(),
                total,
                products,
                facets.result(),
                highestPrice < 0
                        ? new PriceRange(null, null)
                        : new PriceRange(Fields.amount(lowestPrice), Fields.amount(highestPrice)),
                snapshot.stamp(),
                snapshot.catchingUp());
    }

    private FixedBitSet candidates(Segment part) throws IOException {
        FixedBitSet docs = part.all();
        for (Map.Entry<String, Collection<String>> choice : choices.entrySet()) {
            docs.and(part.having(choice.getKey(), choice.getValue()));
        }
        for (String tag : filters.tags()) {
            docs.and(part.having(Fields.TAG, List.of(tag)));
        }
        return docs;
    }

    /** Checks the filters that are quicker to read from a column than to look up. */
    private void visit(Segment part, Matches matches) throws IOException {
        int segment = part.context().ord;
        Bits live = part.context().reader().getLiveDocs();
        MarketOffers offers = new MarketOffers(part, filters.currency(), filters.location());
        int published = filters.drafts() ? 0 : Offer.PUBLISHED;
        int checkedFlags = published | (filters.inStock() == null ? 0 : Offer.IN_STOCK);
        int wantedFlags = published | (Boolean.TRUE.equals(filters.inStock()) ? Offer.IN_STOCK : 0);
        facets.enter(segment);
        long[] words = matches.docs().getBits();
        for (int word = 0; word < words.length; word++) {
            for (long bits = words[word]; bits != 0; bits &= bits - 1) {
                int doc = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
                if (live == null || live.get(doc)) {
                    long offer = offers.get(doc);
                    if ((offer & checkedFlags) == wantedFlags) {
                        add(segment, part.columns(), doc, Offer.price(offer), matches.ranks());
                    }
                }
            }
        }
    }

    private void add(int segment, Columns columns, int doc, long price, IntUnaryOperator grades) {
        boolean inRange = price >= minPrice && price <= maxPrice;
        if (!inRange && !wantsPriceRange) {
            return;
        }
        int missed = facets.missed(segment, doc);
        if (wantsPriceRange && missed == 0) {
            lowestPrice = Math.min(lowestPrice, price);
            highestPrice = Math.max(highestPrice, price);
        }
        if (!inRange || Integer.bitCount(missed) > 1) {
            return;
        }
        long key = missed == 0 ? ranking.key(columns, doc, price, grades) : 0;
        if (collapse && columns.article(doc) != Columns.NO_ARTICLE) {
            variants.add(columns.article(doc), segment, doc, key, missed);
        } else {
            addVariant(segment, doc, key, missed);
            endItem();
        }
    }

    @Override
    public void addVariant(int segment, int doc, long key, int missed) {
        facets.count(segment, doc, missed, item);
        if (missed == 0) {
            products++;
            ranking.addVariant(segment, doc, key);
        }
    }

    @Override
    public void endItem() {
        item++;
        if (ranking.endItem()) {
            total++;
        }
    }
}
