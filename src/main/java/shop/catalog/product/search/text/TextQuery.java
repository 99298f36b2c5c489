package shop.catalog.product.search.text;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.FixedBitSet;

/**
 * Matches the products that have every word, and ranks each by its {@link Grade}.
 *
 * <p>Lucene's boolean queries could say the same, but would read a word's postings once for each grade.
 */
public final class TextQuery {

    /** Shorter postings are read sooner than the next candidate is found. */
    private static final int WORTH_SKIPPING = 512;

    /** So are those with fewer documents than this for each candidate. */
    private static final int WORTH_SKIPPING_FOR_EACH = 4;

    /** New arrays for each search would push the index out of the processor's cache. */
    private static final ThreadLocal<Ranks> OF_WORST_WORD = ThreadLocal.withInitial(Ranks::new);

    private static final ThreadLocal<Ranks> OF_NEXT_WORD = ThreadLocal.withInitial(Ranks::new);

    private final Lookup whole;
    private final List<List<Lookup>> words;

    TextQuery(Lookup whole, List<List<Lookup>> words) {
        this.whole = whole;
        this.words = words;
    }

    /**
     * The matches in one segment, deleted ones too.
     *
     * @param ranks of each match's grade, from 1 for the worst. They last until this thread matches again
     */
    public record Matches(FixedBitSet docs, IntUnaryOperator ranks) {}

    public Matches match(LeafReader segment, FixedBitSet candidates) throws IOException {
        byte[] worst = OF_WORST_WORD.get().cleared(segment);
        FixedBitSet docs = find(words.isEmpty() ? List.of() : words.get(0), segment, candidates, worst);
        for (int i = 1; i < words.size() && !docs.scanIsEmpty(); i++) {
            byte[] next = OF_NEXT_WORD.get().cleared(segment);
            docs = find(words.get(i), segment, docs, next);
            DocIdSetIterator each = new BitSetIterator(docs, 0);
            for (int doc = each.nextDoc(); doc != NO_MORE_DOCS; doc = each.nextDoc()) {
                worst[doc] = (byte) Math.min(worst[doc], next[doc]);
            }
        }
        docs.or(find(List.of(whole), segment, candidates, worst));
        return new Matches(docs, doc -> worst[doc]);
    }

    /** Returns the candidates that any of the lookups finds, and raises their ranks to the best that they earn. */
    private static FixedBitSet find(List<Lookup> lookups, LeafReader segment, FixedBitSet candidates, byte[] ranks)
            throws IOException {
        FixedBitSet found = new FixedBitSet(segment.maxDoc());
        long worthSkipping =
                Math.max(WORTH_SKIPPING, (long) WORTH_SKIPPING_FOR_EACH * candidates.approximateCardinality());
        for (Lookup lookup : lookups) {
            lookup.find(segment, (postings, grades) -> {
                int[] byPlace = {
                    grades.description().rank(),
                    grades.detail().rank(),
                    grades.name().rank()
                };
                boolean skipping = postings.cost() >= worthSkipping;
                int doc = postings.nextDoc();
                while (doc != NO_MORE_DOCS) {
                    if (skipping && !candidates.get(doc)) {
                        doc = postings.advance(candidates.nextSetBit(doc));
                    } else {
                        found.set(doc);
                        ranks[doc] = (byte) Math.max(ranks[doc], byPlace[postings.freq() - 1]);
                        doc = postings.nextDoc();
                    }
                }
                return false;
            });
        }
        // Cheaper than asking about each document, whose answer the processor could not predict.
        found.and(candidates);
        return found;
    }

    /** A byte for each document of a segment. */
    private static final class Ranks {

        private byte[] bytes = new byte[0];

        byte[] cleared(LeafReader segment) {
            bytes = ArrayUtil.growNoCopy(bytes, segment.maxDoc());
            Arrays.fill(bytes, 0, segment.maxDoc(), (byte) 0);
            return bytes;
        }
    }
}
