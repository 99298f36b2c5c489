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
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.Money;
import shop.catalog.product.search.index.Fields;
import shop.catalog.product.search.query.Filters;
import shop.catalog.product.search.query.Listing;
import shop.catalog.product.search.query.Search;
import shop.catalog.product.search.query.Sort;

/** The parameters of a list of products. An empty search box is no search, but any other blank is a 400. */
@RegisterForReflection
public class SearchQuery {

    private static final int MAX_TEXT = 500;
    private static final int MAX_VALUES = 50;
    private static final int MAX_ATTRIBUTES = 20;
    private static final String[] FACETS = {
        Fields.BRAND, Fields.CATEGORY, Fields.TAG, Search.PRICE, Search.ALL_ATTRIBUTES
    };

    @RestQuery("q")
    @MayBeBlank
    @Parameter(
            description = "Words in the name, SKU, brand, attributes, tags, categories or description; all must match")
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

    /** Only declares these parameters. Their names differ, so {@link #listing} reads them from the whole query. */
    @RestQuery("attributes.*")
    @Parameter(description = "Any of these values, for each attribute", example = "{\"attributes.size\": \"M\"}")
    List<String> attributes;

    @RestQuery("minPrice")
    @Parameter(description = "The lowest current price, inclusive")
    @Nullable
    BigDecimal minPrice;

    @RestQuery("maxPrice")
    @Parameter(description = "The highest current price, inclusive")
    @Nullable
    BigDecimal maxPrice;

    @RestQuery("currency")
    @Parameter(
            description = "Only products with a price in this currency, which filters, sorts and `priceRange` then use",
            example = "GBP")
    @Nullable
    String currency;

    @RestQuery("inStock")
    @Parameter(description = "Whether one can be reserved now; untracked stock always can")
    @Nullable
    Boolean inStock;

    @RestQuery("location")
    @Parameter(description = "Narrows `inStock` to this location")
    @Nullable
    String location;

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
    @Parameter(
            description =
                    "Any of `brand`, `category`, `tag`, `price`, `attributes.<Name>` and `attributes`, with commas between")
    List<String> facets;

    /** Takes the whole query, for the parameters that are named after attributes. */
    Listing listing(Map<String, List<String>> parameters) {
        Filters filters = new Filters(
                text(),
                values("sku", skus),
                values("category", categories),
                values("brand", brands),
                values("group", groups),
                values("tag", tags),
                attributes(parameters),
                price("minPrice", minPrice),
                price("maxPrice", maxPrice),
                currency(),
                inStock,
                inStock == null ? null : location,
                drafts);
        Sort order = sort == null ? Sort.RELEVANCE : choice("sort", sort, Sort.values(), Sort::parameter);
        if (collapse != null && !collapse.equals("group")) {
            throw ProblemException.invalid("collapse", "must be group");
        }
        return new Listing(
                filters, order == Sort.RELEVANCE && filters.text() == null ? Sort.NEWEST : order, collapse != null);
    }

    Set<String> facets() {
        Set<String> names = Splitter.on(',')
                .trimResults()
                .omitEmptyStrings()
                .splitToStream(String.join(",", facets))
                .map(name -> isAttribute(name) ? name : choice("facets", name, FACETS, Function.identity()))
                .collect(toSet());
        if (names.size() > MAX_VALUES) {
            throw ProblemException.invalid("facets", "must name at most " + MAX_VALUES + " facets");
        }
        return names;
    }

    private static SortedMap<String, List<String>> attributes(Map<String, List<String>> parameters) {
        SortedMap<String, List<String>> attributes = new TreeMap<>();
        parameters.forEach((name, given) -> {
            if (isAttribute(name)) {
                attributes.put(name.substring(Fields.ATTRIBUTE.length()), values(name, given));
            }
        });
        if (attributes.size() > MAX_ATTRIBUTES) {
            throw ProblemException.invalid("attributes", "must have at most " + MAX_ATTRIBUTES + " names");
        }
        return attributes;
    }

    private static boolean isAttribute(String name) {
        return name.startsWith(Fields.ATTRIBUTE) && name.length() > Fields.ATTRIBUTE.length();
    }

    private @Nullable String text() {
        String stripped = Strings.nullToEmpty(text).strip();
        if (stripped.length() > MAX_TEXT) {
            throw ProblemException.invalid("q", "must have at most " + MAX_TEXT + " characters");
        }
        return Strings.emptyToNull(stripped);
    }

    private @Nullable String currency() {
        Money.checkCurrency(currency);
        return currency;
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
