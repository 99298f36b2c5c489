package shop.catalog.stock.reservation;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.math.BigDecimal;
import shop.catalog.stock.write.Shelf;

/**
 * A row of {@code reservation_line}: units of one product, from one location, at one price.
 *
 * @param onSale whether the price is a sale's, which units that are added later have no claim to
 */
@RegisterForReflection
record Lot(
        int position,
        long productId,
        String location,
        long quantity,
        BigDecimal price,
        String currency,
        boolean onSale,
        long returned) {

    static Lot of(int position, long productId, String location, long quantity, Shelf.UnitPrice price) {
        return new Lot(position, productId, location, quantity, price.amount(), price.currency(), price.onSale(), 0);
    }

    Shelf.UnitPrice unitPrice() {
        return new Shelf.UnitPrice(price, currency, onSale);
    }

    long returnable() {
        return quantity - returned;
    }

    Lot withMoreReturned(long units) {
        return new Lot(position, productId, location, quantity, price, currency, onSale, returned + units);
    }
}
