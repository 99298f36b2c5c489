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
import org.apache.lucene.util.packed.PackedInts;

/**
 * What a list reads of every match in one segment, by document number. A segment never changes, so this is copied to
 * the heap once, where it takes about 40 bytes a product and can be read in any order.
 */
public final class Columns {

    public static final int PUBLISHED = 1;
    public static final int IN_STOCK = 2;
    public static final int NO_ARTICLE = 0;

    private static final Map<IndexReader.CacheKey, Columns> OF_OPEN_SEGMENTS = new ConcurrentHashMap<>();

    private final long[] ids;
    private final long[] prices;
    private final int[] articles;
    private final byte[] flags;
    private final int[] nameRanks;
    private final int[] firstValues;
    private final PackedInts.Mutable values;
    private final int distinctValues;

    private Columns(LeafReader segment) throws IOException {
        int size = segment.maxDoc();
        ids = new long[size];
        prices = new long[size];
        articles = new int[size];
        flags = new byte[size];
        nameRanks = new int[size];
        firstValues = new int[size + 1];
        NumericDocValues id = DocValues.getNumeric(segment, Fields.ID);
        NumericDocValues price = DocValues.getNumeric(segment, Fields.PRICE);
        NumericDocValues article = DocValues.getNumeric(segment, Fields.ARTICLE);
        NumericDocValues flag = DocValues.getNumeric(segment, Fields.FLAGS);
        SortedDocValues name = DocValues.getSorted(segment, Fields.SORT_NAME);
        SortedSetDocValues counted = DocValues.getSortedSet(segment, Fields.COUNTED);
        for (int doc = 0; doc < size; doc++) {
            ids[doc] = number(id, doc);
            prices[doc] = number(price, doc);
            articles[doc] = (int) number(article, doc);
            flags[doc] = (byte) number(flag, doc);
            nameRanks[doc] = name.advanceExact(doc) ? name.ordValue() : 0;
            firstValues[doc + 1] = firstValues[doc] + (counted.advanceExact(doc) ? counted.docValueCount() : 0);
        }
        distinctValues = (int) counted.getValueCount();
        values = PackedInts.getMutable(firstValues[size], PackedInts.bitsRequired(distinctValues), PackedInts.FASTEST);
        counted = DocValues.getSortedSet(segment, Fields.COUNTED);
        while (counted.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
            for (int i = firstValues[counted.docID()]; i < firstValues[counted.docID() + 1]; i++) {
                values.set(i, counted.nextOrd());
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

    public long price(int doc) {
        return prices[doc];
    }

    /** The number of the product's group, which is the same in every segment. */
    public int article(int doc) {
        return articles[doc];
    }

    public int flags(int doc) {
        return flags[doc];
    }

    /** The place of the product's name among those of this segment. */
    public int nameRank(int doc) {
        return nameRanks[doc];
    }

    /** Where the document's facet values begin. They end where those of the next begin. */
    public int firstValue(int doc) {
        return firstValues[doc];
    }

    /** Gives a facet value as its place among the {@link #distinctValues} of this segment. */
    public int value(int at) {
        return (int) values.get(at);
    }

    public int distinctValues() {
        return distinctValues;
    }
}
