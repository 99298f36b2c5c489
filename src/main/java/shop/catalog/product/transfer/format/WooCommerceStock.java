package shop.catalog.product.transfer.format;

import java.util.Set;
import shop.catalog.product.transfer.csv.Column;
import shop.catalog.product.transfer.csv.Row;

/** What a row of WooCommerce's file says about stock. A blank quantity means that the row does not count its own. */
record WooCommerceStock(Column quantity, Column inStock, Column backOrders) {

    WooCommerceStock(WooCommerceColumns columns) {
        this(columns.column("Stock"), columns.column("In stock?"), columns.column("Backorders allowed?"));
    }

    Entry.Stock read(Row row, String type, boolean hasParent, Set<Warning> warnings) {
        if (type.contains("external")) {
            warnings.add(Warning.EXTERNAL);
            return Entry.Stock.of(0L, true);
        }
        if (row.keyword(quantity).equals("parent")) {
            return Entry.Stock.shared(null);
        }
        Long count = row.integer(quantity);
        boolean onBackOrder = row.keyword(inStock).equals("backorder");
        if (count != null) {
            boolean unlimited = onBackOrder
                    || row.keyword(backOrders).equals("notify")
                    || Boolean.TRUE.equals(row.flag(backOrders));
            if (unlimited) {
                warnings.add(Warning.BACK_ORDERS);
            }
            return Entry.Stock.of(count, !unlimited);
        }
        if (type.contains("variable")) {
            return Entry.Stock.UNKNOWN;
        }
        Boolean available = onBackOrder ? Boolean.TRUE : row.flag(inStock);
        if (Boolean.FALSE.equals(available)) {
            return Entry.Stock.of(0L, true);
        }
        Boolean tracked = available == null ? null : Boolean.FALSE;
        if (available != null && !quantity.present()) {
            warnings.add(Warning.NOT_TRACKED);
        }
        return hasParent && quantity.present() ? Entry.Stock.shared(tracked) : Entry.Stock.of(null, tracked);
    }
}
