package shop.catalog.product.search.index;

import java.io.IOException;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.NumericDocValues;

/**
 * The {@link Offer#summary} of each product in one segment. They are kept in pages, so that a changed copy shares nearly
 * all of its memory with the original, which lists may still be reading.
 */
final class Offers {

    private static final int PAGE_BITS = 9;
    private static final int PAGE = 1 << PAGE_BITS;

    private final long[][] pages;

    private Offers(long[][] pages) {
        this.pages = pages;
    }

    static Offers of(LeafReader segment) throws IOException {
        int size = segment.maxDoc();
        NumericDocValues field = DocValues.getNumeric(segment, Fields.OFFER);
        long[][] pages = new long[(size + PAGE - 1) / PAGE][];
        for (int page = 0; page < pages.length; page++) {
            pages[page] = new long[Math.min(PAGE, size - page * PAGE)];
            for (int i = 0; i < pages[page].length; i++) {
                pages[page][i] = Columns.number(field, page * PAGE + i);
            }
        }
        return new Offers(pages);
    }

    long get(int doc) {
        return pages[doc >> PAGE_BITS][doc & (PAGE - 1)];
    }

    Offers with(int doc, long offer) {
        long[][] changed = pages.clone();
        changed[doc >> PAGE_BITS] = pages[doc >> PAGE_BITS].clone();
        changed[doc >> PAGE_BITS][doc & (PAGE - 1)] = offer;
        return new Offers(changed);
    }
}
