package shop.catalog.product.search.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.SortedMap;
import org.apache.lucene.util.BitUtil;
import org.apache.lucene.util.BytesRef;
import shop.catalog.stock.Location;

/**
 * All that can change of a product while its document stays: what it costs now, and where it is in stock.
 *
 * @param summary the price in its own currency and the flags below, as one number
 * @param markets a key and a price for each other currency, and a key for each other location that has it in stock
 */
public record Offer(long version, long summary, BytesRef markets) {

    public static final int PUBLISHED = 1;
    public static final int IN_STOCK = 1 << 1;

    /** In any currency, be it past or to come. Its price can then change while its version does not. */
    public static final int HAS_SALE = 1 << 2;

    static final int AT_DEFAULT = 1 << 3;
    static final int EVERYWHERE = 1 << 4;
    static final int HAS_MARKETS = 1 << 5;

    /** Only in memory: the document's version and markets are out of date, and {@link Amendments} has them. */
    static final int AMENDED = 1 << 6;

    static final long ABSENT = -1;

    private static final int FLAG_BITS = 7;
    private static final int MARKET_BYTES = 2 * Long.BYTES;

    /** Takes {@link #PUBLISHED}, {@link #HAS_SALE} and {@link #EVERYWHERE} as flags, and works out the others. */
    static Offer of(
            long version, int flags, BigDecimal price, SortedMap<String, BigDecimal> prices, List<String> inStockAt) {
        ByteBuffer markets = ByteBuffer.allocate(MARKET_BYTES * (prices.size() + inStockAt.size()))
                .order(ByteOrder.LITTLE_ENDIAN);
        prices.forEach((currency, amount) ->
                markets.putLong(currencyKey(currency)).putLong(Fields.price(amount, RoundingMode.DOWN)));
        for (String location : inStockAt) {
            if (!location.equals(Location.DEFAULT)) {
                markets.putLong(locationKey(location)).putLong(0);
            }
        }
        int all = flags
                | ((flags & EVERYWHERE) != 0 || !inStockAt.isEmpty() ? IN_STOCK : 0)
                | (inStockAt.contains(Location.DEFAULT) ? AT_DEFAULT : 0)
                | (markets.position() > 0 ? HAS_MARKETS : 0);
        return new Offer(
                version,
                withPrice(all, Fields.price(price, RoundingMode.DOWN)),
                new BytesRef(markets.array(), 0, markets.position()));
    }

    /** As {@link Fields#price} gives it. */
    public static long price(long summary) {
        return summary >> FLAG_BITS;
    }

    static long withPrice(long summary, long price) {
        return price << FLAG_BITS | (summary & ((1 << FLAG_BITS) - 1));
    }

    static long currencyKey(String currency) {
        return key("in " + currency);
    }

    static long locationKey(String location) {
        return key("at " + location);
    }

    /** Returns the price that stands by this key, or {@link #ABSENT}. */
    static long find(BytesRef markets, long key) {
        for (int at = markets.offset; at < markets.offset + markets.length; at += MARKET_BYTES) {
            if ((long) BitUtil.VH_LE_LONG.get(markets.bytes, at) == key) {
                return (long) BitUtil.VH_LE_LONG.get(markets.bytes, at + Long.BYTES);
            }
        }
        return ABSENT;
    }

    private static long key(String name) {
        return Hashing.farmHashFingerprint64().hashString(name, UTF_8).asLong();
    }
}
