package shop.catalog.product.search.index;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.SortedDocValues;
import org.apache.lucene.index.SortedSetDocValues;
import org.apache.lucene.search.DocIdSetIterator;

/**
 * What a list reads of every match in one segment, by document number. A segment never changes, so this is copied to
 * the heap once, where it takes about 32 bytes a product and can be read in any order.
 */
public final class Columns {

    public static final int NO_ARTICLE = 0;

    private static final Map<IndexReader.CacheKey, Columns> OF_OPEN_SEGMENTS = new ConcurrentHashMap<>();

    private final long[] ids;
    private final int[] articles;
    private final int[] nameRanks;
    private final int[] firstValues;
    private final long largestSize;

    /** Only one of the two is filled: the first, if it can hold the numbers. */
    private final char[] narrowValues;

    private final int[] wideValues;

    private Columns(LeafReader segment) throws IOException {
        int size = segment.maxDoc();
        ids = new long[size];
        articles = new int[size];
        nameRanks = new int[size];
        firstValues = new int[size + 1];
        NumericDocValues id = DocValues.getNumeric(segment, Fields.ID);
        NumericDocValues article = DocValues.getNumeric(segment, Fields.ARTICLE);
        SortedDocValues name = DocValues.getSorted(segment, Fields.SORT_NAME);
        SortedSetDocValues counted = DocValues.getSortedSet(segment, Fields.COUNTED);
        NumericDocValues bytes = DocValues.getNumeric(segment, Fields.SIZE);
        long largest = 0;
        for (int doc = 0; doc < size; doc++) {
            ids[doc] = number(id, doc);
            articles[doc] = (int) number(article, doc);
            largest = Math.max(largest, number(bytes, doc));
            nameRanks[doc] = name.advanceExact(doc) ? name.ordValue() : 0;
            firstValues[doc + 1] = firstValues[doc] + (counted.advanceExact(doc) ? counted.docValueCount() : 0);
        }
        largestSize = largest;
        boolean narrow = counted.getValueCount() <= Character.MAX_VALUE;
        narrowValues = new char[narrow ? firstValues[size] : 0];
        wideValues = new int[narrow ? 0 : firstValues[size]];
        counted = DocValues.getSortedSet(segment, Fields.COUNTED);
        while (counted.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
            for (int i = firstValues[counted.docID()]; i < firstValues[counted.docID() + 1]; i++) {
                if (narrow) {
                    narrowValues[i] = (char) counted.nextOrd();
                } else {
                    wideValues[i] = (int) counted.nextOrd();
                }
            }
        }
    }

    static Columns of(LeafReader segment) throws IOException {
        IndexReader.CacheHelper core = segment.getCoreCacheHelper();
        Columns columns = OF_OPEN_SEGMENTS.get(core.getKey());
        if (columns == null) {
            columns = new Columns(segment);
            OF_OPEN_SEGMENTS.put(core.getKey(), columns);
            core.addClosedListener(OF_OPEN_SEGMENTS::remove);
        }
        return columns;
    }

    static long number(NumericDocValues field, int doc) throws IOException {
        return field.advanceExact(doc) ? field.longValue() : 0;
    }

    public long id(int doc) {
        return ids[doc];
    }

    /** The number of the product's group, which is the same in every segment. */
    public int article(int doc) {
        return articles[doc];
    }

    /** The place of the product's name among those of this segment. */
    public int nameRank(int doc) {
        return nameRanks[doc];
    }

    long largestSize() {
        return largestSize;
    }

    /** Where the document's facet values begin. They end where those of the next begin. */
    public int firstValue(int doc) {
        return firstValues[doc];
    }

    /** Gives a facet value as its place among those of this segment. A document's come in rising order. */
    public int value(int at) {
        return at < narrowValues.length ? narrowValues[at] : wideValues[at];
    }
}
