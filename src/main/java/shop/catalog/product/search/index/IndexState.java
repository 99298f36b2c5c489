package shop.catalog.product.search.index;

import java.util.Locale;

/** What the index can do for a list. */
public enum IndexState {
    /** It is being built for the first time. Lists are refused. */
    STARTING,
    READY,
    /** It is applying a change to all products. Lists say so. */
    CATCHING_UP,
    /** Its disk is full or its files are damaged. Lists are refused until it has been built again. */
    BROKEN;

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
