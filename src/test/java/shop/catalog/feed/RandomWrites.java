package shop.catalog.feed;

import cacheguard.support.Call;
import cacheguard.support.ServiceProcess;
import cacheguard.support.Sql;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;

/** Changes a few products and dictionaries in every way, through the API and plain SQL. A refusal does no harm. */
final class RandomWrites {

    private final Random random = new Random(7);
    private final AtomicInteger written = new AtomicInteger();
    private final List<ServiceProcess> instances;
    private final Sql sql;
    private final String prefix;

    RandomWrites(List<ServiceProcess> instances, Sql sql, String prefix) {
        this.instances = instances;
        this.sql = sql;
        this.prefix = prefix;
    }

    int written() {
        return written.get();
    }

    void writeOne() {
        String sku = prefix + random.nextInt(12);
        String text = "text " + random.nextInt();
        List<String> found = sql.queryStrings("select id from product where sku = ?", sku);
        if (found.isEmpty()) {
            send(Call.post("/products", """
                    {"sku": "%s", "name": "%s", "price": 1, "currency": "EUR"}""".formatted(sku, text)));
            return;
        }
        String id = found.get(0);
        String entry = "/dictionaries/" + prefix + random.nextInt(2) + "/entries/" + random.nextInt(2);
        switch (random.nextInt(10)) {
            case 0 -> send(new Call("PATCH", "/products/" + id, "{\"name\": \"" + text + "\"}"));
            case 1 -> send(Call.delete("/products/" + id));
            case 2, 3 -> send(Call.put("/stock/" + id, "{\"onHand\": " + random.nextInt(2) + "}"));
            case 4 -> send(Call.put(entry, "{\"label\": \"" + text + "\"}"));
            case 5 -> send(Call.delete(entry));
            case 6 -> execute("update product set name = ? where sku = ?", text, sku);
            case 7 -> execute("update product set published = not published where sku = ?", sku);
            default -> execute("update stock set on_hand = 1 - on_hand where product_id = ?::bigint", id);
        }
    }

    private void send(Call call) {
        if (call.sendTo(instances.get(random.nextInt(instances.size()))).succeeded()) {
            written.incrementAndGet();
        }
    }

    private void execute(String statement, Object... arguments) {
        written.addAndGet(sql.execute(statement, arguments));
    }
}
