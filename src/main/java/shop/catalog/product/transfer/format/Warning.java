package shop.catalog.product.transfer.format;

import io.quarkus.runtime.annotations.RegisterForReflection;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** What a shop's owner should learn from the import, and not from a customer. */
@RegisterForReflection
@Schema(name = "ImportWarningKind")
public enum Warning {
    SOLD_OUT("These new products cannot be sold, since they have no stock. If the file lacks their quantities, send"
            + " one that has them, such as Shopify's inventory export, with stock=overwrite."),
    NO_VARIATIONS("These variable products have no variation with a price in the file, so they were not imported."),
    NO_PRICE("These rows have no price, so they were not imported."),
    FREE("These products are published at a price of 0."),
    EXTERNAL("These products are sold on another site, so their stock is 0."),
    HIDDEN("These products were hidden from the shop's catalog, so they are drafts."),
    STOCK_KEPT("The file's stock differs from the stored one, which was left alone. To set it, add stock=overwrite."
            + " That needs a quantity column, which may be empty if only the tracking is to change."),
    SHARED_STOCK("These variations shared their parent's stock, which is now divided among them."),
    BACK_ORDERS("These products take back orders, so their stock is untracked and never runs out."),
    NOT_TRACKED("The file does not track the stock of these products, so it never runs out."),
    DERIVED_SKU("These rows have no SKU, or one that another product has, so theirs is derived."),
    SKU_KEPT("These rows match a product by handle and options, or by ID. It keeps its SKU, which is not the row's."),
    ROUNDED_SKU("These SKUs look like long numbers that a spreadsheet has rounded. Send the file as it was exported."),
    NO_PARENT("The parent of these new variants is not in the file, so they inherit nothing, not even a"
            + " limit on their stock."),
    ANY_OPTION("These variations let the customer choose any value of an attribute. A product has no such choice."),
    DESCRIPTION_CUT("These descriptions are longer than a product's may be, so their ends are cut off."),
    SALE_DATES("The dates of these sales were read as UTC. To use the shop's own clock, add its time zone, as in"
            + " timeZone=Europe/Berlin."),
    CATEGORIES_AS_TAGS("A product has one category, so the further ones of these rows are tags."),
    OTHER_CURRENCY("These products have another currency of their own, whose prices stay. The row sets only their"
            + " price in its currency, and a blank price removes that."),
    MARKET_PRICES("These rows have prices for a market, which were not imported, since the file names no currency for"
            + " them. Send each market's column as a price list of its own."),
    NEW_LOCATION("These rows name a location that is added to the dictionary locations."),
    LOCATION_EMPTIED("These products have stock at a location that the file leaves out, which is now 0.");

    private final String message;

    Warning(String message) {
        this.message = message;
    }

    public String message() {
        return message;
    }
}
