package shop.catalog.stock.reservation;

import static java.util.stream.Collectors.toMap;

import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.hibernate.Session;

/** Finds the products that lines name by SKU. */
@ApplicationScoped
class SkuService {

    @RegisterForReflection
    public record Match(String sku, long id, boolean published) {}

    private final Session session;

    SkuService(Session session) {
        this.session = session;
    }

    @Transactional
    Map<String, Match> find(List<String> skus) {
        return session
                .createNativeQuery("select sku, id, published from product where sku = any (:skus)", Match.class)
                .setParameter("skus", skus.toArray(String[]::new))
                .getResultList()
                .stream()
                .collect(toMap(Match::sku, Function.identity()));
    }
}
