package shop.catalog.product.search.index;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Map;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.SortedDocValues;
import org.apache.lucene.index.SortedSetDocValues;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * One part of a snapshot, with what is read of a few of its documents only.
 *
 * @param amendments by id
 */
public record Segment(LeafReaderContext context, Columns columns, Offers offers, Map<Long, Offer> amendments) {

    /** Where no product is larger, no page comes near its limit, and the sizes are not worth reading. */
    private static final int SMALL = 8192;

    /** Returns every document, deleted ones too. */
    public FixedBitSet all() {
        FixedBitSet docs = new FixedBitSet(context.reader().maxDoc());
        docs.set(0, docs.length());
        return docs;
    }

    /** Returns the documents that have any of these values, deleted ones too. */
    public FixedBitSet having(String name, Collection<String> values) throws IOException {
        FixedBitSet docs = new FixedBitSet(context.reader().maxDoc());
        TermsEnum terms = Terms.getTerms(context.reader(), Fields.VALUES).iterator();
        for (String value : values) {
            if (terms.seekExact(Fields.term(name, value))) {
                docs.or(terms.postings(null, PostingsEnum.NONE));
            }
        }
        return docs;
    }

    public long version(int doc) throws IOException {
        Offer amended = amendment(doc);
        return amended != null ? amended.version() : number(Fields.VERSION, doc);
    }

    /** Returns the current price of a product that has a sale, and otherwise null. */
    public @Nullable BigDecimal timedPrice(int doc, @Nullable String currency) throws IOException {
        return (offers.get(doc) & Offer.HAS_SALE) == 0
                ? null
                : Fields.amount(Offer.price(new MarketOffers(this, currency, null).get(doc)));
    }

    /** About how many bytes the product adds to a page. */
    public long size(int doc) throws IOException {
        return columns.largestSize() <= SMALL ? columns.largestSize() : number(Fields.SIZE, doc);
    }

    /** The names by {@link Columns#nameRank}, for one thread. */
    public SortedDocValues names() throws IOException {
        return DocValues.getSorted(context.reader(), Fields.SORT_NAME);
    }

    @Nullable
    Offer amendment(int doc) {
        return (offers.get(doc) & Offer.AMENDED) == 0 ? null : amendments.get(columns.id(doc));
    }

    SortedSetDocValues values() throws IOException {
        return DocValues.getSortedSet(context.reader(), Fields.COUNTED);
    }

    private long number(String field, int doc) throws IOException {
        return Columns.number(DocValues.getNumeric(context.reader(), field), doc);
    }
}
