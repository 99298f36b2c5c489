package shop.catalog.product.search.query;

import java.util.regex.Pattern;

/** An order of products. Each ends in the id, so that a key and an id name one place in it, on any instance. */
public enum Sort {
    /** By grade of match, which is the key, and the newest first within a grade. */
    RELEVANCE("relevance", "[0-9]{1,5}", true),
    NEWEST("newest", "", true),
    PRICE("price", Sort.AMOUNT, false),
    PRICE_DESCENDING("-price", Sort.AMOUNT, true),
    NAME("name", "(?s).*", false);

    private static final String AMOUNT = "[0-9]{1,12}(\\.[0-9]{1,4})?";

    private final String parameter;
    private final Pattern key;
    private final boolean descending;

    Sort(String parameter, String key, boolean descending) {
        this.parameter = parameter;
        this.key = Pattern.compile(key);
        this.descending = descending;
    }

    /** Returns the spelling in a URL. */
    public String parameter() {
        return parameter;
    }

    public boolean acceptsKey(String text) {
        return key.matcher(text).matches();
    }

    /** Turns a key or an id into a number that is lower for an earlier place, and back. */
    long ascending(long number) {
        return descending ? -number : number;
    }
}
