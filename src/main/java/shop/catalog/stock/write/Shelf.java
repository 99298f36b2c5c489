package shop.catalog.stock.write;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.Money;

/**
 * A product's locked stock, as the writes of one transaction have left it so far. It follows what the database's
 * triggers do, so that each write is decided without a query, and the constraints have the last word.
 */
public final class Shelf {

    /** A row of {@code stock_try_lock}. It has a holder if another transaction has locked it. */
    @RegisterForReflection
    public record Row(
            long id,
            long onHand,
            long reserved,
            boolean tracked,
            boolean published,
            BigDecimal price,
            String currency,
            @Nullable String holder) {}

    private final Row locked;
    private long onHand;
    private long reserved;
    private boolean tracked;

    Shelf(Row locked) {
        this.locked = locked;
        this.onHand = locked.onHand();
        this.reserved = locked.reserved();
        this.tracked = locked.tracked();
    }

    public long onHand() {
        return onHand;
    }

    public long reserved() {
        return reserved;
    }

    public boolean tracked() {
        return tracked;
    }

    public BigDecimal price() {
        return Money.normalize(locked.price(), locked.currency());
    }

    public String currency() {
        return locked.currency();
    }

    /** Returns how many a customer can have. */
    public long forSale() {
        if (!locked.published()) {
            return 0;
        }
        return tracked ? onHand - reserved : Long.MAX_VALUE;
    }

    public void set(long onHand, boolean tracked) {
        this.onHand = onHand;
        this.tracked = tracked;
    }

    public void hold(long quantity) {
        reserved += quantity;
    }

    public void free(long quantity) {
        reserved -= quantity;
    }

    public void sell(long quantity) {
        free(quantity);
        if (tracked) {
            onHand -= quantity;
        }
    }

    public void takeBack(long quantity) {
        if (tracked) {
            onHand += quantity;
        }
    }

    boolean moved() {
        return onHand != locked.onHand() || reserved != locked.reserved() || tracked != locked.tracked();
    }
}
