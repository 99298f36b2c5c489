package shop.catalog.product.search.query;

/** Where a product stands in a list: its key in the list's {@link Sort}, and its id. */
public record Place(String key, long id) {}
