package shop.catalog.product.search;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import cacheguard.http.input.MayBeBlank;
import cacheguard.http.problem.ProblemException;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.ws.rs.DefaultValue;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The parameters of a list of products. An empty search box is no search, but any other blank is a 400. */
@RegisterForReflection
public class SearchQuery {

    private static final int MAX_TEXT = 500;
    private static final int MAX_VALUES = 50;

    @RestQuery("q")
    @MayBeBlank
    @Parameter(description = "Beginnings of words in the name, SKU, brand or description; all must match")
    @Nullable
    String text;

    @RestQuery("sku")
    @Parameter(description = "Any of these SKUs")
    List<String> skus;

    @RestQuery("category")
    @Parameter(description = "Any of these categories, or one below them")
    List<String> categories;

    @RestQuery("brand")
    @Parameter(description = "Any of these brands")
    List<String> brands;

    @RestQuery("group")
    @Parameter(description = "Any of these groups")
    List<String> groups;

    @RestQuery("tag")
    @Parameter(description = "All of these tags")
    List<String> tags;

    @RestQuery("minPrice")
    @Parameter(description = "The lowest price, inclusive")
    @Nullable
    BigDecimal minPrice;

    @RestQuery("maxPrice")
    @Parameter(description = "The highest price, inclusive")
    @Nullable
    BigDecimal maxPrice;

    @RestQuery("inStock")
    @Parameter(description = "Whether one can be reserved now; untracked stock always can")
    @Nullable
    Boolean inStock;

    @RestQuery("drafts")
    @DefaultValue("false")
    @Parameter(description = "Also lists drafts; takes the role catalog-writer")
    boolean drafts;

    @RestQuery("sort")
    @Parameter(
            description = "By default relevance with `q`, and newest without",
            schema = @Schema(enumeration = {"relevance", "newest", "price", "-price", "name"}))
    @Nullable
    String sort;

    @RestQuery("collapse")
    @Parameter(description = "Shows only the first variant of each group", schema = @Schema(enumeration = "group"))
    @Nullable
    String collapse;

    @RestQuery("facets")
    @Parameter(description = "Adds counts by `brand`, `category` or `brand,category`")
    List<String> facets;

    Listing listing() {
        Filters filters = new Filters(
                text(),
                values("sku", skus),
                values("category", categories),
                values("brand", brands),
                values("group", groups),
                values("tag", tags),
                price("minPrice", minPrice),
                price("maxPrice", maxPrice),
                inStock,
                drafts);
        Sort order = sort == null ? Sort.RELEVANCE : choice("sort", sort, Sort.values(), Sort::parameter);
        if (collapse != null && !collapse.equals("group")) {
            throw ProblemException.invalid("collapse", "must be group");
        }
        return new Listing(
                filters, order == Sort.RELEVANCE && filters.text() == null ? Sort.NEWEST : order, collapse != null);
    }

    Set<Facet> facets() {
        return Splitter.on(',')
                .trimResults()
                .omitEmptyStrings()
                .splitToStream(String.join(",", facets))
                .map(name -> choice("facets", name, Facet.values(), Facet::field))
                .collect(toSet());
    }

    private @Nullable String text() {
        String stripped = Strings.nullToEmpty(text).strip();
        if (stripped.length() > MAX_TEXT) {
            throw ProblemException.invalid("q", "must have at most " + MAX_TEXT + " characters");
        }
        return Strings.emptyToNull(stripped);
    }

    /** Sorts the values, so that two spellings of one list share their query and their cursors. */
    private static List<String> values(String name, List<String> given) {
        if (given.size() > MAX_VALUES) {
            throw ProblemException.invalid(name, "must be given at most " + MAX_VALUES + " times");
        }
        return given.stream().distinct().sorted().toList();
    }

    private static @Nullable BigDecimal price(String name, @Nullable BigDecimal amount) {
        if (amount != null && amount.signum() < 0) {
            throw ProblemException.invalid(name, "must not be negative");
        }
        return amount;
    }

    private static <T> T choice(String name, String given, T[] choices, Function<T, String> spelling) {
        return Stream.of(choices)
                .filter(choice -> spelling.apply(choice).equals(given))
                .findAny()
                .orElseThrow(() -> ProblemException.invalid(
                        name,
                        "must be one of " + Stream.of(choices).map(spelling).collect(joining(", "))));
    }
}
