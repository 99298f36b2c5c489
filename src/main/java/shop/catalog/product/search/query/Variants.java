package shop.catalog.product.search.query;

import java.util.Arrays;
import org.apache.lucene.util.ArrayUtil;

/**
 * Holds back the matches that have a group, and then gives them out article by article.
 *
 * <p>There may be a million, so each is four numbers in arrays that its thread keeps from one list to the next.
 */
final class Variants {

    interface Articles {
        void addVariant(int segment, int doc, long key, int missed);

        void endItem();
    }

    private static final ThreadLocal<Variants> OF_THREAD = ThreadLocal.withInitial(Variants::new);
    private static final int WIDTH = 3;
    private static final int NONE = 0;

    /** Each match links to the one before it of its article. */
    private int[] matches = new int[1024];

    private long[] keys = new long[matches.length / WIDTH];

    private int[] lastMatches = new int[0];
    private int[] articles = new int[256];
    private int articleCount;
    private int end;

    private Variants() {}

    static Variants empty(int highestArticle) {
        Variants variants = OF_THREAD.get();
        for (int i = 0; i < variants.articleCount; i++) {
            variants.lastMatches[variants.articles[i]] = NONE;
        }
        variants.lastMatches = ArrayUtil.grow(variants.lastMatches, highestArticle + 1);
        variants.articleCount = 0;
        variants.end = WIDTH;
        return variants;
    }

    /** Takes a match that has missed one filter at most. */
    void add(int article, int segment, int doc, long key, int missed) {
        if (lastMatches[article] == NONE) {
            articles = ArrayUtil.grow(articles, articleCount + 1);
            articles[articleCount++] = article;
        }
        if (end + WIDTH > matches.length) {
            matches = ArrayUtil.grow(matches, end + WIDTH);
            keys = Arrays.copyOf(keys, matches.length / WIDTH);
        }
        matches[end] = lastMatches[article];
        matches[end + 1] = segment << Byte.SIZE | (Integer.SIZE - Integer.numberOfLeadingZeros(missed));
        matches[end + 2] = doc;
        keys[end / WIDTH] = key;
        lastMatches[article] = end;
        end += WIDTH;
    }

    void giveTo(Articles taker) {
        for (int i = 0; i < articleCount; i++) {
            for (int at = lastMatches[articles[i]]; at != NONE; at = matches[at]) {
                int missed = (1 << (matches[at + 1] & 0xff)) >>> 1;
                taker.addVariant(matches[at + 1] >>> Byte.SIZE, matches[at + 2], keys[at / WIDTH], missed);
            }
            taker.endItem();
        }
    }
}
