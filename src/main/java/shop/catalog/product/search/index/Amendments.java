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

/**
 * New prices and availability, kept beside the documents that have the old ones. For one thread.
 *
 * <p>They are most of a shop's changes. A new document for each would cost milliseconds, and make one more segment for
 * every search to visit.
 */
final class Amendments {

    /** At this many, their documents are written anew. */
    static final int MOST = 500;

    private final Map<Long, Long> offers = new HashMap<>();
    private final Map<Long, Long> versions = new HashMap<>();
    private final Set<Long> unapplied = new HashSet<>();
    private Map<IndexReader.CacheKey, Offers> applied = Map.of();

    Set<Long> ids() {
        return offers.keySet();
    }

    void put(IndexedProduct product) {
        long id = product.revision().id();
        offers.put(id, Offers.offer(product));
        versions.put(id, product.version());
        unapplied.add(id);
    }

    /** For a product whose document is replaced or deleted. */
    void remove(long id) {
        offers.remove(id);
        versions.remove(id);
        unapplied.remove(id);
    }

    List<Segment> applyTo(IndexReader reader) throws IOException {
        Map<IndexReader.CacheKey, Offers> amended = new HashMap<>();
        Map<Long, Long> newVersions = new HashMap<>(versions);
        List<Segment> segments = new ArrayList<>();
        for (LeafReaderContext leaf : reader.leaves()) {
            IndexReader.CacheKey key = leaf.reader().getCoreCacheHelper().getKey();
            Columns columns = Columns.of(leaf.reader());
            Offers before = applied.get(key);
            Offers after = before == null
                    ? amend(columns.offers(), offers.keySet(), leaf.reader())
                    : amend(before, unapplied, leaf.reader());
            amended.put(key, after);
            segments.add(new Segment(leaf, columns, after, newVersions));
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
                    after = after.with(docs.docID(), requireNonNull(offers.get(id)));
                }
            }
        }
        return after;
    }
}
