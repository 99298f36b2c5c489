package shop.catalog.product.search.text;

/**
 * Where a word stands in a product, the least telling first. The index keeps a word's best place as its frequency, so
 * one lookup serves all places.
 */
enum Place {
    DESCRIPTION(1),
    /** The SKU, the brand, an attribute's value, a tag or a category's label. */
    DETAIL(2),
    NAME(3);

    final int frequency;

    Place(int frequency) {
        this.frequency = frequency;
    }
}
