package shop.catalog.product.search.index;

import java.io.IOException;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;
import shop.catalog.stock.Location;

/**
 * The offers of one segment as a list in one currency and at one location sees them. Other currencies and locations
 * stay on disk, so they cost no heap. For one thread, which asks for documents in rising order.
 */
public final class MarketOffers {

    private static final BytesRef NO_MARKETS = new BytesRef();

    private final Segment segment;
    private final Offers offers;
    private final BinaryDocValues stored;
    private final boolean inCurrency;
    private final boolean atLocation;
    private final long currencyKey;
    private final long locationKey;
    private final int flagsOfLocation;

    /** Null stands for each product's own currency, and for any location. */
    public MarketOffers(Segment segment, @Nullable String currency, @Nullable String location) throws IOException {
        this.segment = segment;
        this.offers = segment.offers();
        this.stored = DocValues.getBinary(segment.context().reader(), Fields.MARKETS);
        this.inCurrency = currency != null;
        this.atLocation = location != null;
        this.currencyKey = currency == null ? 0 : Offer.currencyKey(currency);
        this.locationKey = location == null ? 0 : Offer.locationKey(location);
        this.flagsOfLocation = Offer.EVERYWHERE | (Location.DEFAULT.equals(location) ? Offer.AT_DEFAULT : 0);
    }

    /** Returns the {@link Offer#summary} of a live product that is priced in the currency. */
    public long get(int doc) throws IOException {
        long summary = offers.get(doc);
        return inCurrency || atLocation ? inMarket(doc, summary) : summary;
    }

    private long inMarket(int doc, long summary) throws IOException {
        BytesRef markets = markets(doc, summary);
        long price = inCurrency ? Offer.find(markets, currencyKey) : Offer.ABSENT;
        long priced = price == Offer.ABSENT ? summary : Offer.withPrice(summary, price);
        boolean elsewhere =
                atLocation && (summary & flagsOfLocation) == 0 && Offer.find(markets, locationKey) == Offer.ABSENT;
        return elsewhere ? priced & ~Offer.IN_STOCK : priced;
    }

    private BytesRef markets(int doc, long summary) throws IOException {
        if ((summary & Offer.HAS_MARKETS) == 0) {
            return NO_MARKETS;
        }
        Offer amended = segment.amendment(doc);
        if (amended != null) {
            return amended.markets();
        }
        return stored.advanceExact(doc) ? stored.binaryValue() : NO_MARKETS;
    }
}
