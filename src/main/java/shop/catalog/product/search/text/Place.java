package shop.catalog.product.search.text;

import java.util.List;

/**
 * Where a word stands in a product, the least telling first. The index keeps a word's best place as its frequency, so
 * one lookup serves all places.
 */
enum Place {
    DESCRIPTION,
    /** The SKU, the brand, an attribute's value, a tag or a category's label. */
    DETAIL,
    NAME;

    private static final List<Place> ALL = List.of(values());

    static Place ofFrequency(int frequency) {
        return ALL.get(frequency - 1);
    }

    int frequency() {
        return ALL.indexOf(this) + 1;
    }

    Place better(Place other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
