package shop.catalog.product.sale;

import static cacheguard.support.Eventually.eventually;
import static java.util.stream.Collectors.joining;

import cacheguard.support.Call;
import cacheguard.support.Reply;
import cacheguard.support.Stack;
import com.google.common.collect.Lists;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import shop.catalog.product.Products;

/** Products of one brand, in articles of four and 25 categories. Each costs 100 or more, and below 50 in a sale. */
record SaleShop(Stack stack, String brand, long firstId, int size) implements AutoCloseable {

    static final int BELOW_REGULAR = 50;

    private static final int CATEGORIES = 25;
    private static final List<String> THINGS = List.of("jacket", "lamp", "kettle", "blanket", "boots", "mug", "tent");
    private static final List<String> ORDERS = List.of("price", "-price", "newest");

    static SaleShop open(Stack stack, int size) {
        String brand = Products.unique();
        stack.sql().execute("""
                insert into dictionary_entry (dictionary, code, label)
                select 'categories', ? || n, 'Shelf ' || n from generate_series(0, ? - 1) n""", brand, CATEGORIES);
        long firstId = stack.sql().queryLong("""
                with added as (
                    insert into product (sku, name, price, currency, brand, category, group_code)
                    select brand || n, 'Nordic ' || things[1 + n / 4 % cardinality(things)], 100 + n % 200, 'EUR', brand,
                        brand || n / 4 % ?, brand || n / 4
                    from (select ? as brand, string_to_array(?, ',') as things) given, generate_series(0, ? - 1) n
                    order by n returning id),
                stocked as (insert into stock (product_id, on_hand) select id, 5 from added)
                select min(id) from added""", CATEGORIES, brand, String.join(",", THINGS), size);
        return new SaleShop(stack, brand, firstId, size);
    }

    /** With plain SQL: a sale in GBP that starts, and one in USD that ends, on the first half; one in EUR on all. */
    void planSales(Instant poundsStart, Instant dollarsEnd, Instant midnight) {
        stack.sql()
                .execute(
                        """
                update product set sale_price = 10 + id % 30, sale_starts_at = ?::timestamptz,
                    prices = case when id >= ? then '{}' else jsonb_build_object(
                        'GBP', price_entry(price, sale_price => 10 + id % 30, sale_starts_at => ?::timestamptz),
                        'USD', price_entry(price, sale_price => 10 + id % 30, sale_ends_at => ?::timestamptz)) end
                where brand = ?""",
                        midnight.toString(), firstId + size / 2, poundsStart.toString(), dollarsEnd.toString(), brand);
        Call list = Call.get("/products?limit=1&currency=USD&brand=" + brand);
        stack.instances()
                .forEach(instance -> eventually("the sales are listed").until(() -> {
                    Reply reply = list.sendTo(instance);
                    return !reply.catchingUp() && reply.json().path("total").asInt() == size / 2;
                }));
    }

    /** The benchmark's storefront mix: 30% category pages, 10% searches, 40% products and 20% stock figures. */
    String visit(Random random) {
        String page = "/products?inStock=true&collapse=group&facets=brand&limit=24&";
        int kind = random.nextInt(10);
        if (kind < 3) {
            return page + "category=" + brand + random.nextInt(CATEGORIES) + "&sort=" + pick(ORDERS, random);
        } else if (kind < 4) {
            return page + "q=" + pick(THINGS, random);
        }
        return (kind < 8 ? "/products/" : "/stock/") + (firstId + random.nextInt(size));
    }

    /** Reads of every n-th of the first products, through the cache. */
    List<Call> batches(int count, int step) {
        List<String> ids = IntStream.iterate(0, n -> n < count, n -> n + step)
                .mapToObj(n -> Long.toString(firstId + n))
                .toList();
        return Lists.partition(ids, 200).stream()
                .map(batch -> Call.get(batch.stream().collect(joining(",", "/products?ids=", ""))))
                .toList();
    }

    /** The article of the n-th product. */
    Call group(int n) {
        return Call.get("/product-groups/" + brand + n / 4);
    }

    @Override
    public void close() {
        stack.sql().execute("delete from product where brand = ?", brand);
        stack.sql()
                .execute(
                        "delete from dictionary_entry where dictionary = 'categories' and starts_with(code, ?)", brand);
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
