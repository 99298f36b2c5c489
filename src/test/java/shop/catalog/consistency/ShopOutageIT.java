package shop.catalog.consistency;

import static org.assertj.core.api.Assertions.assertThat;
import static shop.catalog.consistency.TestedShop.DICTIONARIES;
import static shop.catalog.consistency.TestedShop.PRODUCTS;
import static shop.catalog.consistency.TestedShop.PROFILES;

import cacheguard.consistency.Item;
import cacheguard.consistency.OnThreeInstances;
import cacheguard.support.Call;
import cacheguard.support.Reply;
import cacheguard.support.ServiceProcess;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Which of the shop's data outlasts its database. */
class ShopOutageIT extends OnThreeInstances {

    @Test
    void withoutPostgresOnlyCachedProductsAndDictionariesAreServed() {
        ServiceProcess instance = stack.second();
        Item product = cached(Item.create(PRODUCTS, instance, "kept"));
        Item dictionary = cached(Item.create(DICTIONARIES, instance, "kept"));
        Item profile = cached(Item.create(PROFILES, instance, "kept"));
        Item.succeed(Call.get("/stock/" + product.key()), instance);
        // A list waits for the index, which cannot catch up once the database is gone.
        Item.succeed(Call.get("/products?q=kept"), instance);
        awaitInStep();

        stack.postgres().stop();
        waitOneLease();

        for (Item item : List.of(product, dictionary)) {
            assertThat(item.read(instance).cacheStatus()).isEqualTo("catalog; hit; detail=stale");
            assertThat(item.valueOn(instance)).isEqualTo("kept");
        }
        assertUnavailable(instance, profile.path());
        assertUnavailable(instance, "/stock/" + product.key());
        Reply list = Call.get("/products?q=kept&limit=1").sendTo(instance);
        assertThat(list.stale()).isTrue();
        assertThat(list.json().at("/items/0/id").asText()).isEqualTo(product.key());
    }
}
