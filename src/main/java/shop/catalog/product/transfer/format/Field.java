package shop.catalog.product.transfer.format;

import java.util.Arrays;

/** What a file can say about a product. */
public enum Field {
    SKU("sku", "sku"),
    NAME("name", "name"),
    PRICE("price", "price"),
    CURRENCY("currency", "currency"),
    COMPARE_AT_PRICE("compareAtPrice", "compare_at_price"),
    DESCRIPTION("description", "description"),
    CATEGORY("category", "category"),
    BRAND("brand", "brand"),
    GROUP("group", "group_code"),
    ATTRIBUTES("attributes", "attributes"),
    TAGS("tags", "tags"),
    IMAGES("images", "images"),
    PUBLISHED("published", "published"),
    SALE_PRICE("salePrice", "sale_price"),
    SALE_STARTS_AT("saleStartsAt", "sale_starts_at"),
    SALE_ENDS_AT("saleEndsAt", "sale_ends_at"),
    PRICES("prices", "prices");

    private final String property;
    private final String sqlName;

    Field(String property, String sqlName) {
        this.property = property;
        this.sqlName = sqlName;
    }

    public static Field named(String property) {
        return Arrays.stream(values())
                .filter(field -> field.property.equals(property))
                .findAny()
                .orElseThrow();
    }

    /** Its name in the export. Outside the sale, that is its name in the API too. */
    public String property() {
        return property;
    }

    /** Its column in the {@code product} table. */
    public String sqlName() {
        return sqlName;
    }
}
