package shop.catalog.feed;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Call;
import cacheguard.support.Credentials;
import cacheguard.support.Reply;
import cacheguard.support.ServiceProcess;
import cacheguard.support.Sql;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import shop.catalog.Roles;

/**
 * A follower with the reader's role, which sends each request to the next instance. It copies the products and the
 * dictionaries whose names have one prefix, and which therefore begin as none.
 */
final class Mirror {

    private final String token = Credentials.token("mirror", Roles.CATALOG_READER);
    private final Map<String, String> names = new TreeMap<>();
    private final Map<String, Boolean> inStock = new TreeMap<>();
    private final Map<String, List<String>> dictionaries = new TreeMap<>();
    private final List<ServiceProcess> instances;
    private final String prefix;
    private String cursor;
    private int turn;

    Mirror(List<ServiceProcess> instances, String prefix) {
        this.instances = instances;
        this.prefix = prefix;
        this.cursor = get("/changes").json().get("next").asText();
    }

    /** Deals with one page, and returns whether it had any item. */
    boolean follow(int wait) {
        Reply reply = get("/changes?limit=20&wait=" + wait + "&after=" + cursor);
        assertThat(reply.status()).as(reply.body()).isEqualTo(200);
        JsonNode page = reply.json();
        for (JsonNode item : page.get("items")) {
            String id = item.get("id").asText();
            switch (item.get("type").asText()) {
                case "product" -> copyProduct(id);
                case "availability" -> copyStock(id);
                default -> copyDictionary(id);
            }
        }
        cursor = page.get("next").asText();
        return !page.get("items").isEmpty();
    }

    void assertEquals(Sql sql) {
        List<String> copied = new ArrayList<>();
        names.forEach((id, name) -> copied.add(id + " " + name + " " + inStock.get(id)));
        dictionaries.values().forEach(copied::addAll);

        assertThat(copied).isNotEmpty().containsExactlyInAnyOrderElementsOf(sql.queryStrings("""
                select concat_ws(' ', id, name, coalesce(on_hand > reserved, false)::text)
                from product left join stock on product_id = id where published and starts_with(sku, ?)
                union all
                select concat_ws(' ', dictionary, code, label) from dictionary_entry where starts_with(dictionary, ?)
                """, prefix, prefix));
    }

    private void copyProduct(String id) {
        JsonNode product = get("/products/" + id).json();
        if (!product.path("sku").asText().startsWith(prefix)) {
            names.remove(id);
        } else {
            names.put(id, product.get("name").asText());
            copyStock(id);
        }
    }

    private void copyStock(String id) {
        inStock.put(id, get("/stock/" + id).json().path("available").asLong() > 0);
    }

    private void copyDictionary(String name) {
        List<String> entries = new ArrayList<>();
        for (JsonNode entry : get("/dictionaries/" + name).json().path("entries")) {
            entries.add(name + " " + entry.get("code").asText() + " "
                    + entry.get("label").asText());
        }
        dictionaries.put(name, entries);
    }

    private Reply get(String path) {
        return eventually("a current answer to " + path)
                .pollInterval(Duration.ofMillis(1))
                .until(
                        () -> Call.get(path).sendTo(instances.get(turn++ % instances.size()), token),
                        reply -> reply.status() != 0 && reply.status() != 503 && !reply.stale());
    }
}
