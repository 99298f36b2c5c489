package shop.catalog.product.transfer.format;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.Set;
import shop.catalog.product.transfer.csv.Column;
import shop.catalog.product.transfer.csv.Dates;
import shop.catalog.product.transfer.csv.Row;
import shop.catalog.product.transfer.format.Format.Pricing;

/** What a row of WooCommerce's file says about prices. Its dates are on the shop's clock, and name no time zone. */
record WooCommercePrices(Column regular, Column sale, Column saleStart, Column saleEnd, Column currency, Dates dates) {

    static final String REGULAR = "Regular price";
    static final String SALE = "Sale price";

    WooCommercePrices(WooCommerceColumns columns, Dates dates) {
        this(
                columns.column(REGULAR),
                columns.column(SALE),
                withSalePrice(columns, "Date sale price starts"),
                withSalePrice(columns, "Date sale price ends"),
                columns.header().column("Currency"),
                dates);
    }

    private static Column withSalePrice(WooCommerceColumns columns, String date) {
        return columns.hasAny(SALE) ? columns.column(date) : Column.absent(date);
    }

    Pricing pricing() {
        if (sale.present()) {
            return regular.present() ? Pricing.REGULAR_AND_SALE : Pricing.SALE_ONLY;
        }
        return regular.present() ? Pricing.REGULAR_ONLY : Pricing.AS_SOLD;
    }

    Entry.Prices read(Row row, Set<Warning> warnings) {
        return new Entry.Prices(row.price(regular), null, row.text(currency), sale(row, warnings), null);
    }

    /** A sale price serves as the only one, unless it holds only for a time. */
    boolean lacksPrice(Row row, Entry.Prices prices) {
        Entry.Sale given = prices.sale();
        return regular.present()
                && prices.price() == null
                && !row.faultyIn(regular)
                && (given.price() == null || given.startsAt() != null || given.endsAt() != null);
    }

    private Entry.Sale sale(Row row, Set<Warning> warnings) {
        BigDecimal price = row.price(sale);
        // WooCommerce keeps dates that have no sale price, and a sale that ends before it starts. Neither ever runs.
        if (price == null) {
            return Entry.Sale.NONE;
        }
        Instant start = dates.start(row, saleStart);
        Instant end = dates.end(row, saleEnd);
        if (start != null && end != null && !end.isAfter(start)) {
            return Entry.Sale.NONE;
        }
        Instant last = end == null ? start : end;
        if (last != null && !dates.isPast(last) && dates.guessesZone()) {
            warnings.add(Warning.SALE_DATES);
        }
        return new Entry.Sale(price, start, end);
    }
}
