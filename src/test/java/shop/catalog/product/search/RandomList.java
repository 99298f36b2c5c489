package shop.catalog.product.search;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** A list of a {@link RandomShop}, twice: as the API's parameters, and as plain SQL that gives what it must answer. */
final class RandomList {

    private static final Map<String, String> ORDERS = Map.of(
            "newest", "id desc",
            "price", "paid, id",
            "-price", "paid desc, id desc",
            "name", "name collate \"C\", id");

    private static final String BELOW = """
            category in (
                with recursive below (code) as (
                    select code from dictionary_entry where dictionary = 'categories' and code in (%s)
                    union
                    select entry.code from below join dictionary_entry entry on dictionary = 'categories' and parent = below.code)
                select code from below)""";

    private static final String IN_STOCK =
            "exists (select from stock_level where product_id = id and (on_hand > reserved and %s or not tracked))";

    private final Random random;
    private final List<String> parameters = new ArrayList<>();
    private final Map<String, String> conditions = new LinkedHashMap<>();
    private final String order;
    private final String item;
    private final String products;

    RandomList(RandomShop shop, Random random) {
        this.random = random;
        String currency = random.nextBoolean() ? shop.any(RandomShop.CURRENCIES) : null;
        products = "select *, current_price(product, %s) as paid from product where '%s' = any(tags)"
                .formatted(currency == null ? "currency" : "'" + currency + "'", shop.tag());
        filter("shop", List.of("tag=" + shop.tag()), "published");
        if (currency != null) {
            filter("currency", List.of("currency=" + currency), "paid is not null");
        }
        anyOf("category", shop.categories(), BELOW);
        anyOf("brand", RandomShop.BRANDS, "brand in (%s)");
        anyOf("attributes.Colour", RandomShop.COLOURS, "attributes ->> 'Colour' in (%s)");
        anyOf("attributes.Size", RandomShop.SIZES, "attributes ->> 'Size' in (%s)");
        anyOf("tag", RandomShop.TAGS, "tags @> array[%s]");
        if (random.nextInt(3) == 0) {
            int min = random.nextInt(4);
            int max = 4 + random.nextInt(4);
            filter(
                    "price",
                    List.of("minPrice=" + min, "maxPrice=" + max + ".5"),
                    "paid between %d and %d.5".formatted(min, max));
        }
        String location = random.nextInt(3) > 0 ? shop.any(shop.locations()) : null;
        if (location != null) {
            parameters.add("location=" + location);
        }
        if (random.nextBoolean()) {
            boolean wanted = random.nextBoolean();
            String where = location == null ? "true" : "location = '" + location + "'";
            filter("inStock", List.of("inStock=" + wanted), IN_STOCK.formatted(where) + " = " + wanted);
        }
        if (random.nextInt(4) == 0) {
            String word = shop.any(RandomShop.NOUNS);
            filter("q", List.of("q=" + word), "name like '%" + word + "'");
        }
        String sort = shop.any(ORDERS.keySet().stream().sorted().toList());
        boolean collapse = random.nextBoolean();
        order = ORDERS.get(sort);
        item = collapse ? "coalesce(group_code, cast(id as text))" : "id";
        parameters.add("sort=" + sort);
        parameters.add("limit=" + random.nextInt(5, 40));
        parameters.add("facets=brand,category,tag,price,attributes.Colour,attributes.Size");
        if (collapse) {
            parameters.add("collapse=group");
        }
    }

    /** Each is {@code name=value}, not encoded. */
    List<String> parameters() {
        return parameters;
    }

    /** Gives one JSON object, with the ids of all pages and the answer's other fields. */
    String sql() {
        return """
                with product as (%10$s)
                select json_build_object(
                    'ids', array(select id from (select distinct on (%1$s) * from product where %2$s order by %1$s, %3$s) firsts
                                 order by %3$s),
                    'total', (select count(distinct %1$s) from product where %2$s),
                    'products', (select count(*) from product where %2$s),
                    'prices', (select array[min(paid), max(paid)] from product where %4$s having count(*) > 0),
                    'facets', json_build_object(
                        'brand', %5$s, 'category', %6$s, 'tag', %7$s, 'attributes.Colour', %8$s, 'attributes.Size', %9$s))""".formatted(
                        item,
                        without("nothing"),
                        order,
                        without("price"),
                        counts("array[brand]", without("brand")),
                        counts("array[category]", without("category")),
                        counts("tags", without("nothing")),
                        counts("array[attributes ->> 'Colour']", without("attributes.Colour")),
                        counts("array[attributes ->> 'Size']", without("attributes.Size")),
                        products);
    }

    @Override
    public String toString() {
        return String.join("&", parameters);
    }

    private String counts(String values, String condition) {
        return """
                array(select json_build_object('value', value, 'count', count(distinct %1$s))
                      from product, unnest(%2$s) value where value is not null and %3$s
                      group by value order by count(distinct %1$s) desc, value collate "C")""".formatted(item, values, condition);
    }

    private String without(String filter) {
        return conditions.entrySet().stream()
                .filter(condition -> !condition.getKey().equals(filter))
                .map(Map.Entry::getValue)
                .collect(joining(" and "));
    }

    /** One time in three, filters by one or two of the values. */
    private void anyOf(String name, List<String> values, String condition) {
        if (random.nextInt(3) == 0) {
            List<String> chosen = Stream.generate(() -> values.get(random.nextInt(values.size())))
                    .limit(2)
                    .distinct()
                    .toList();
            filter(
                    name,
                    chosen.stream().map(value -> name + "=" + value).toList(),
                    condition.formatted(
                            chosen.stream().map(value -> "'" + value + "'").collect(joining(", "))));
        }
    }

    private void filter(String name, List<String> asParameters, String asCondition) {
        parameters.addAll(asParameters);
        conditions.put(name, asCondition);
    }
}
