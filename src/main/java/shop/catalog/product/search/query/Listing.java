package shop.catalog.product.search.query;

/**
 * A whole list, however it is cut into pages.
 *
 * @param collapse whether a group is stood for by the first of its variants in the list
 */
public record Listing(Filters filters, Sort sort, boolean collapse) {}
