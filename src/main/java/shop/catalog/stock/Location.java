package shop.catalog.stock;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;
import shop.catalog.dictionary.EntryRequest;

/** A location is a code of one dictionary. */
public final class Location {

    public static final String DICTIONARY = "locations";

    /** Always exists, and is what a call or a statement means when it names none. */
    public static final String DEFAULT = "default";

    public static final int MAX_LENGTH = EntryRequest.MAX_TEXT;

    private Location() {}

    public static String orDefault(@Nullable String named) {
        return requireNonNullElse(named, DEFAULT);
    }
}
