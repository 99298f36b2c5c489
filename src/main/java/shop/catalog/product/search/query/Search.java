package shop.catalog.product.search.query;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.search.index.Fields;

/**
 * A validated request for one page. Equal searches have equal answers, whoever asks.
 *
 * @param facets as the caller names them
 */
public record Search(Listing listing, @Nullable Place after, int limit, Set<String> facets) {

    public static final String PRICE = "price";
    public static final String ALL_ATTRIBUTES = "attributes";

    /**
     * The categories outside which no product can change the answer, or none if any product can. Any can change the
     * counts of the other categories, or whether a word is taken for a typo.
     */
    public List<String> scope() {
        return facets.contains(Fields.CATEGORY) || listing.filters().text() != null
                ? List.of()
                : listing.filters().categories();
    }
}
