package shop.catalog.product.search.index;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import shop.catalog.product.search.index.IndexFiles.Held;

/**
 * New offers, kept beside the documents that have the old ones. For one thread.
 *
 * <p>They are most of a shop's changes. A new document for each would cost milliseconds, and make one more segment for
 * every search to visit. Lucene can change a document's numbers in place, but rewrites their whole column to do so.
 */
final class Amendments {

    /** At this many, they are worth a new column. */
    static final int MOST = 1000;

    private final Map<Long, Offer> offers = new HashMap<>();
    private final Set<Long> unapplied = new HashSet<>();
    private Map<IndexReader.CacheKey, Offers> applied = Map.of();

    /** Notes the product's offer, unless the index has it already. */
    void update(Held held, Offer offer) {
        if (!offer.equals(offers.getOrDefault(held.id(), held.offer()))) {
            offers.put(held.id(), offer);
            unapplied.add(held.id());
        }
    }

    /** For a product whose document is replaced or deleted. */
    void remove(long id) {
        offers.remove(id);
        unapplied.remove(id);
    }

    int size() {
        return offers.size();
    }

    /** Moves them into their documents. */
    void writeTo(IndexFiles files) throws IOException {
        if (!offers.isEmpty()) {
            for (Map.Entry<Long, Offer> offer : offers.entrySet()) {
                files.update(offer.getKey(), ProductDocuments.fieldsOf(offer.getValue()));
            }
            offers.clear();
            unapplied.clear();
            applied = Map.of();
        }
    }

    List<Segment> applyTo(IndexReader reader) throws IOException {
        Map<IndexReader.CacheKey, Offers> amended = new HashMap<>();
        Map<Long, Offer> copy = new HashMap<>(offers);
        List<Segment> segments = new ArrayList<>();
        for (LeafReaderContext leaf : reader.leaves()) {
            IndexReader.CacheKey key = leaf.reader().getCoreCacheHelper().getKey();
            Offers before = applied.get(key);
            Offers after = before == null
                    ? amend(Offers.of(leaf.reader()), offers.keySet(), leaf.reader())
                    : amend(before, unapplied, leaf.reader());
            amended.put(key, after);
            segments.add(new Segment(leaf, Columns.of(leaf.reader()), after, copy));
        }
        applied = amended;
        unapplied.clear();
        return segments;
    }

    private Offers amend(Offers before, Set<Long> ids, LeafReader segment) throws IOException {
        Offers after = before;
        TermsEnum keys = Terms.getTerms(segment, Fields.KEY).iterator();
        for (long id : ids) {
            if (keys.seekExact(Fields.key(id))) {
                // The product's deleted documents too, which does no harm.
                PostingsEnum docs = keys.postings(null, PostingsEnum.NONE);
                while (docs.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
                    after = after.with(
                            docs.docID(), requireNonNull(offers.get(id)).summary() | Offer.AMENDED);
                }
            }
        }
        return after;
    }
}
