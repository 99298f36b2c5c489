package shop.catalog.consistency;

import static org.hamcrest.Matchers.equalTo;

import cacheguard.consistency.Item;
import cacheguard.consistency.history.ListedDomain;
import cacheguard.support.Call;
import cacheguard.support.ServiceProcess;
import cacheguard.tested.TestedDomain;
import cacheguard.tested.TestedService;
import java.util.List;
import java.util.Random;

/** The shop, as the fault scenarios and the drills see it. */
public final class TestedShop implements TestedService {

    public static final TestedDomain PRODUCTS = new CheckedProducts();
    public static final TestedDomain PROFILES = new CheckedProfiles();
    public static final TestedDomain DICTIONARIES = new CheckedDictionaries();

    @Override
    public List<TestedDomain> domains() {
        return List.of(PRODUCTS, PROFILES, DICTIONARIES);
    }

    @Override
    public List<ListedDomain> listed() {
        return List.of(
                new ListedProducts(ListedProducts.ALL), new ListedProducts(ListedProducts.ALL), new ListedStock());
    }

    @Override
    public TestedDomain hot() {
        return PRODUCTS;
    }

    @Override
    public TestedDomain named() {
        return PROFILES;
    }

    @Override
    public CrowdedKey crowded() {
        return new CrowdedKey("product-groups", "/product-groups/launch", """
                insert into product (id, sku, name, price, currency, group_code)
                select 900000 + n, 'LAUNCH-' || n, 'Launch', 10, 'EUR', 'launch' from generate_series(1, 5) n""");
    }

    @Override
    public String uncachedPath(Random random) {
        return "/products?drafts=true&limit=" + random.nextInt(1, 11);
    }

    @Override
    public void assertTheRestWorks(ServiceProcess instance, String product) {
        String stock = "/stock/" + product;
        Item.succeed(Call.put(stock, "{\"onHand\": 7}"), instance);
        instance.api().anonymous().get(stock).then().statusCode(200).body("available", equalTo(7));
    }
}
