package shop.catalog.product.search.text;

/** How well a word of a query matches a product, the worst first. A product has the grade of its worst word. */
enum Grade {
    TYPO,
    TYPO_IN_NAME,
    /** A plural, another spelling, or words joined or split. */
    FORM,
    FORM_IN_NAME_OR_DETAIL,
    DESCRIPTION,
    DETAIL,
    NAME_BEGINNING,
    NAME_WORD,
    /** The query is the whole SKU or the whole name. */
    EXACT;

    /** From 1 for the worst. Cursors hold it, so a new grade ends those under way. */
    @SuppressWarnings("EnumOrdinal")
    int rank() {
        return ordinal() + 1;
    }
}
