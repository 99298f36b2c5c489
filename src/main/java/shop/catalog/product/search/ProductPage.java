package shop.catalog.product.search;

import cacheguard.cache.Document;
import com.fasterxml.jackson.annotation.JsonInclude;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.Product;
import shop.catalog.product.search.query.FacetCount;
import shop.catalog.product.search.query.Found;
import shop.catalog.product.search.query.PriceRange;
import shop.catalog.product.search.query.Search;

/** One page of a list of products, with counts over the whole list. */
@RegisterForReflection
public record ProductPage(
        List<Product> items,

        @Schema(description = "The cursor of the next page, or null on the last") @Nullable
        String next,

        @Schema(description = "The items of the whole list: articles when it is collapsed")
        int total,

        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Schema(description = "By field, the commonest values first")
        @Nullable
        Map<String, List<FacetCount>> facets,

        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable PriceRange priceRange,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable FacetBasis facetBasis) {

    private static final int BEFORE_ITEMS = "{\"items\":[".length();

    /** What the facets were counted over. */
    public record FacetBasis(
            @Schema(description = "How many products match, variants counted singly")
            int products) {}

    static ProductPage withoutItems(Search search, Found found, @Nullable String next) {
        boolean counted = !search.facets().isEmpty();
        return new ProductPage(
                List.of(),
                next,
                found.total(),
                counted ? found.facets() : null,
                search.facets().contains(Search.PRICE) ? found.priceRange() : null,
                counted ? new FacetBasis(found.products()) : null);
    }

    /** Puts the cached bytes of the items, as they are, into the JSON of a page that has none. */
    static Document fill(Document empty, List<Document> items) {
        byte[] frame = empty.json();
        int size = frame.length
                + items.stream().mapToInt(item -> item.json().length).sum()
                + Math.max(0, items.size() - 1);
        ByteBuffer page = ByteBuffer.allocate(size).put(frame, 0, BEFORE_ITEMS);
        for (Document item : items) {
            if (page.position() > BEFORE_ITEMS) {
                page.put((byte) ',');
            }
            page.put(item.json());
        }
        return new Document(
                page.put(frame, BEFORE_ITEMS, frame.length - BEFORE_ITEMS).array());
    }
}
