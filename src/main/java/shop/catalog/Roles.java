package shop.catalog;

/** The shop's roles, as a token carries them. */
public final class Roles {

    public static final String CATALOG_READER = "catalog-reader";
    public static final String CATALOG_WRITER = "catalog-writer";
    public static final String STOCK_WRITER = "stock-writer";
    public static final String CHECKOUT = "checkout";
    public static final String USER_ADMIN = "user-admin";

    private Roles() {}
}
