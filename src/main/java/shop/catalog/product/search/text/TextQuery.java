package shop.catalog.product.search.text;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.PostingsEnum;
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

    private static final int BEST = Grade.EXACT.rank();

    /** A document's byte holds the best rank of this word, and above it how far its worst earlier word falls short. */
    private static final int HALF = 4;

    private static final int LOW_HALF = (1 << HALF) - 1;

    /** Shorter postings are read sooner than the next candidate is found. */
    private static final int WORTH_SKIPPING = 512;

    /** A byte for each document. A new array for each search would push the index out of the processor's cache. */
    private static final ThreadLocal<byte[]> OF_THREAD = ThreadLocal.withInitial(() -> new byte[0]);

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
        byte[] reached = ArrayUtil.growNoCopy(OF_THREAD.get(), segment.maxDoc());
        OF_THREAD.set(reached);
        Arrays.fill(reached, 0, segment.maxDoc(), (byte) 0);
        FixedBitSet docs = find(words.isEmpty() ? List.of() : words.get(0), segment, candidates, reached);
        for (int i = 1; i < words.size() && !docs.scanIsEmpty(); i++) {
            carryOver(docs, reached);
            docs = find(words.get(i), segment, docs, reached);
        }
        FixedBitSet matches = docs;
        whole.find(segment, (postings, grades) -> {
            for (int doc = postings.nextDoc(); doc != NO_MORE_DOCS; doc = postings.nextDoc()) {
                if (candidates.get(doc)) {
                    matches.set(doc);
                    reached[doc] = (byte) BEST;
                }
            }
            return false;
        });
        return new Matches(matches, doc -> rank(reached[doc]));
    }

    private static FixedBitSet find(List<Lookup> word, LeafReader segment, FixedBitSet candidates, byte[] reached)
            throws IOException {
        FixedBitSet found = new FixedBitSet(segment.maxDoc());
        for (Lookup lookup : word) {
            lookup.find(segment, (postings, grades) -> {
                read(postings, grades, candidates, found, reached);
                return false;
            });
        }
        return found;
    }

    /** Never asks whether an earlier term has found the document, which the processor could not predict. */
    private static void read(
            PostingsEnum postings, Lookup.Grades grades, FixedBitSet candidates, FixedBitSet found, byte[] reached)
            throws IOException {
        int[] byPlace = {
            grades.description().rank(), grades.detail().rank(), grades.name().rank()
        };
        boolean skipping = postings.cost() >= WORTH_SKIPPING;
        int doc = postings.nextDoc();
        while (doc != NO_MORE_DOCS) {
            if (candidates.get(doc)) {
                found.set(doc);
                int before = reached[doc];
                reached[doc] = (byte) Math.max(before, (before & ~LOW_HALF) | byPlace[postings.freq() - 1]);
            } else if (skipping) {
                doc = postings.advance(candidates.nextSetBit(doc));
                continue;
            }
            doc = postings.nextDoc();
        }
    }

    /** Turns what the earlier words have reached into the start for the next. */
    private static void carryOver(FixedBitSet docs, byte[] reached) throws IOException {
        DocIdSetIterator each = new BitSetIterator(docs, 0);
        for (int doc = each.nextDoc(); doc != NO_MORE_DOCS; doc = each.nextDoc()) {
            reached[doc] = (byte) ((BEST - rank(reached[doc])) << HALF);
        }
    }

    private static int rank(byte reached) {
        return Math.min(reached & LOW_HALF, BEST - (reached >> HALF & LOW_HALF));
    }
}
