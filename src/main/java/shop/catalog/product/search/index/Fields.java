package shop.catalog.product.search.index;

import com.google.common.primitives.Longs;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collection;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.util.BytesRef;

/** The fields of a product's document, besides those of its text. */
public final class Fields {

    public static final String SKU = "sku";
    public static final String GROUP = "group";
    public static final String BRAND = "brand";
    public static final String CATEGORY = "category";
    public static final String TAG = "tag";
    public static final String CURRENCY = "currency";
    /** Followed by the attribute's name. */
    public static final String ATTRIBUTE = "attributes.";

    /** Holds all of the above as "name, NUL, value", so that a shop's many attributes do not become as many fields. */
    static final String VALUES = "_values";

    /** Those of the values that facets count. */
    static final String COUNTED = "_counted";

    static final String KEY = "_key";
    static final String ID = "_id";
    static final String OFFER = "_offer";
    static final String MARKETS = "_markets";
    static final String ARTICLE = "_article";
    static final String CONTENT = "_content";
    static final String SORT_NAME = "_sortName";
    static final String VERSION = "_version";
    static final String SIZE = "_size";
    static final String SCOPE = "_scope";

    private static final String LAST = "~";
    private static final int PRICE_DECIMALS = 4;
    private static final BigDecimal ABOVE_ALL_PRICES = BigDecimal.TEN.pow(13);

    private Fields() {}

    static Query anyOf(String name, Collection<String> values) {
        return new TermInSetQuery(
                VALUES, values.stream().map(value -> term(name, value)).toList());
    }

    /** Makes an amount a whole number, which for a product's price is exact. */
    public static long price(BigDecimal amount, RoundingMode rounding) {
        return amount.min(ABOVE_ALL_PRICES)
                .setScale(PRICE_DECIMALS, rounding)
                .unscaledValue()
                .longValueExact();
    }

    public static BigDecimal amount(long price) {
        BigDecimal shortest = BigDecimal.valueOf(price, PRICE_DECIMALS).stripTrailingZeros();
        return shortest.setScale(Math.max(0, shortest.scale()));
    }

    /** PostgreSQL stores no NUL, so no name or value can pass for another. */
    static BytesRef term(String name, String value) {
        return new BytesRef(start(name) + '\0' + value);
    }

    /** Sorts after every term with this name, and before those of the next. */
    static BytesRef afterTerms(String name) {
        return new BytesRef(start(name) + '\1');
    }

    /** Attributes sort last, so that a list which counts none of them can stop reading a product's values early. */
    static String start(String name) {
        return name.startsWith(ATTRIBUTE) ? LAST + name : name;
    }

    static String nameOfAttribute(BytesRef term) {
        String text = term.utf8ToString();
        return text.substring(LAST.length(), text.indexOf('\0'));
    }

    /** Sorts as the ids do. */
    static BytesRef key(long id) {
        return new BytesRef(Longs.toByteArray(id));
    }
}
