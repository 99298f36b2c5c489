package shop.catalog.store;

import cacheguard.tested.TestedDomain;
import cacheguard.tested.TestedService;
import java.util.List;
import java.util.Random;

/** This service, as the fault scenarios and the drills see it. */
public final class TestedStores implements TestedService {

    private static final TestedDomain STORES = new CheckedStores();

    @Override
    public List<TestedDomain> domains() {
        return List.of(STORES);
    }

    @Override
    public TestedDomain hot() {
        return STORES;
    }

    @Override
    public TestedDomain named() {
        return STORES;
    }

    @Override
    public CrowdedKey crowded() {
        return new CrowdedKey(
                "top-stores", "/store-finder/top", "insert into store (id, name) values ('crowded', 'Crowded')");
    }

    @Override
    public String uncachedPath(Random random) {
        return "/store-finder?name=" + random.nextInt(10);
    }
}
