package shop.catalog.product.search.query;

import java.io.IOException;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;
import shop.catalog.product.search.index.Columns;
import shop.catalog.product.search.index.Fields;
import shop.catalog.product.search.index.Offers;
import shop.catalog.product.search.index.Segment;
import shop.catalog.product.search.index.Snapshot;

/** One pass over the matches of a search, which gives its page, its total and its facets. */
public final class Finder implements Variants.Articles {

    private final Snapshot snapshot;
    private final Search search;
    private final Filters filters;
    private final Map<String, Collection<String>> choices;
    private final FacetCounts facets;
    private final Ranking ranking;
    private final Variants variants;
    private final boolean wantsPriceRange;
    private long lowestPrice = Long.MAX_VALUE;
    private long highestPrice = -1;
    private int item = 1;
    private int total;
    private int products;

    private Finder(Snapshot snapshot, Search search) throws IOException {
        this.snapshot = snapshot;
        this.search = search;
        this.filters = search.listing().filters();
        this.choices = filters.choices(snapshot.categories());
        this.facets = new FacetCounts(snapshot, search, choices);
        this.ranking = new Ranking(snapshot, search);
        this.variants = Variants.empty(snapshot.articles());
        this.wantsPriceRange = search.facets().contains(Search.PRICE);
    }

    public static Found find(Snapshot snapshot, Search search, Function<String, Query> text) throws IOException {
        return new Finder(snapshot, search).run(text);
    }

    private Found run(Function<String, Query> text) throws IOException {
        snapshot.search(query(text), search.listing().sort() == Sort.RELEVANCE, this::matchesIn);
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

    private Query query(Function<String, Query> text) throws IOException {
        BooleanQuery.Builder query = new BooleanQuery.Builder().add(new MatchAllDocsQuery(), Occur.FILTER);
        choices.forEach((field, values) -> query.add(Fields.anyOf(field, values), Occur.FILTER));
        filters.tags().forEach(tag -> query.add(Fields.anyOf(Fields.TAG, List.of(tag)), Occur.FILTER));
        if (filters.text() != null) {
            query.add(text.apply(filters.text()), Occur.MUST);
        }
        return query.build();
    }

    /** Checks the filters that are quicker to read from a column than to look up. */
    private Snapshot.Matches matchesIn(Segment part) {
        int segment = part.context().ord;
        Columns columns = part.columns();
        Offers offers = part.offers();
        int published = filters.drafts() ? 0 : Offers.PUBLISHED;
        int checkedFlags = published | (filters.inStock() == null ? 0 : Offers.IN_STOCK);
        int wantedFlags = published | (Boolean.TRUE.equals(filters.inStock()) ? Offers.IN_STOCK : 0);
        long minPrice = filters.minPrice() == null ? 0 : Fields.price(filters.minPrice(), RoundingMode.UP);
        long maxPrice =
                filters.maxPrice() == null ? Long.MAX_VALUE : Fields.price(filters.maxPrice(), RoundingMode.DOWN);
        boolean collapse = search.listing().collapse();
        facets.enter(segment);
        return (doc, grade) -> {
            long offer = offers.get(doc);
            long price = Offers.price(offer);
            boolean inRange = price >= minPrice && price <= maxPrice;
            if ((offer & checkedFlags) != wantedFlags || !(inRange || wantsPriceRange)) {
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
            if (collapse && columns.article(doc) != Columns.NO_ARTICLE) {
                variants.add(columns.article(doc), segment, doc, grade, missed);
            } else {
                addVariant(segment, doc, grade, missed);
                endItem();
            }
        };
    }

    @Override
    public void addVariant(int segment, int doc, int grade, int missed) {
        facets.count(segment, doc, missed, item);
        if (missed == 0) {
            products++;
            ranking.addVariant(segment, doc, grade);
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
