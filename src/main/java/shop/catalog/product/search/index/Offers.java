package shop.catalog.product.search.index;

import java.io.IOException;
import java.math.RoundingMode;
import org.apache.lucene.index.NumericDocValues;

/**
 * The price and flags of each product in one segment, as one number. They are kept in pages, so that a changed copy
 * shares nearly all of its memory with the original, which lists may still be reading.
 */
public final class Offers {

    public static final int PUBLISHED = 1;
    public static final int IN_STOCK = 2;

    private static final int FLAG_BITS = 2;
    private static final int PAGE_BITS = 9;
    private static final int PAGE = 1 << PAGE_BITS;

    private final long[][] pages;

    private Offers(long[][] pages) {
        this.pages = pages;
    }

    static Offers of(int size, NumericDocValues field) throws IOException {
        long[][] pages = new long[(size + PAGE - 1) / PAGE][];
        for (int page = 0; page < pages.length; page++) {
            pages[page] = new long[Math.min(PAGE, size - page * PAGE)];
            for (int i = 0; i < pages[page].length; i++) {
                pages[page][i] = Columns.number(field, page * PAGE + i);
            }
        }
        return new Offers(pages);
    }

    static long offer(IndexedProduct product) {
        return Fields.price(product.price(), RoundingMode.DOWN) << FLAG_BITS
                | (product.published() ? PUBLISHED : 0)
                | (product.revision().inStock() ? IN_STOCK : 0);
    }

    /** As {@link Fields#price} gives it. */
    public static long price(long offer) {
        return offer >> FLAG_BITS;
    }

    public long get(int doc) {
        return pages[doc >> PAGE_BITS][doc & (PAGE - 1)];
    }

    Offers with(int doc, long offer) {
        long[][] changed = pages.clone();
        changed[doc >> PAGE_BITS] = pages[doc >> PAGE_BITS].clone();
        changed[doc >> PAGE_BITS][doc & (PAGE - 1)] = offer;
        return new Offers(changed);
    }
}
