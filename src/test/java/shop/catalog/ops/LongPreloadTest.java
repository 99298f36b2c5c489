package shop.catalog.ops;

import static cacheguard.support.Eventually.eventually;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.cache.runtime.CacheAdmin;
import cacheguard.support.Api;
import cacheguard.support.Endpoint;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.AbstractList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class LongPreloadTest {

    private final Endpoint api = Api.endpoint();
    private final CompletableFuture<Void> begun = new CompletableFuture<>();
    private final CompletableFuture<Void> released = new CompletableFuture<>();

    @Inject
    CacheAdmin caches;

    @Test
    void holdsUpNeitherPinsNorResizing() {
        String pinned = Admin.newProduct(api);
        caches.preloadSoon("products", keysThatHoldTheirReader());
        try {
            eventually("the preload").until(begun::isDone);

            Api.admin().put("/admin/caches/products/pins/" + pinned).then().statusCode(204);
            Api.admin().delete("/admin/caches/products/keys/" + pinned).then().statusCode(204);
            eventually("the pinned key is back").until(() -> caches.holds("products", pinned));

            IntStream.range(0, 3).forEach(n -> Admin.read(api, Admin.newProduct(api)));
            assertThat(l1Bytes()).isGreaterThan(1024);
            Admin.patchPolicy(api, "products", "{\"l1Size\": 1024}").statusCode(200);
            eventually("L1 has shrunk").until(() -> l1Bytes() <= 1024);
        } finally {
            released.complete(null);
            Admin.patchPolicy(api, "products", "{\"l1Size\": null}").statusCode(200);
            Api.admin().delete("/admin/caches/products/pins/" + pinned).then().statusCode(204);
        }
        // Other tests count on the room.
        eventually("L1 has grown again").until(() -> {
            Admin.read(api, Admin.newProduct(api));
            return l1Bytes() > 4096;
        });
    }

    private long l1Bytes() {
        return requireNonNull(caches.state("products").contents()).l1Bytes();
    }

    private List<String> keysThatHoldTheirReader() {
        return new AbstractList<>() {
            @Override
            public String get(int index) {
                begun.complete(null);
                released.join();
                return "1";
            }

            @Override
            public int size() {
                return 1;
            }
        };
    }
}
