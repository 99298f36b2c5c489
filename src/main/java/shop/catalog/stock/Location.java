package shop.catalog.stock;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/** A location is a code of one dictionary. */
public final class Location {

    public static final String DICTIONARY = "locations";

    /** Always exists, and is what a call or a statement means when it names none. */
    public static final String DEFAULT = "default";

    private Location() {}

    public static String orDefault(@Nullable String named) {
        return requireNonNullElse(named, DEFAULT);
    }
}
