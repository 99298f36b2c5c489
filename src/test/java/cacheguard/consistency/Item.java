package cacheguard.consistency;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.consistency.history.CheckedDomain;
import cacheguard.support.Call;
import cacheguard.support.Reply;
import cacheguard.support.ServiceProcess;
import java.util.List;
import java.util.UUID;
import shop.catalog.consistency.history.CheckedDictionaries;
import shop.catalog.consistency.history.CheckedProducts;
import shop.catalog.consistency.history.CheckedProfiles;

/** One product, profile or dictionary, for tests that follow a single key step by step. */
record Item(CheckedDomain domain, String key) {

    static final CheckedDomain PRODUCTS = new CheckedProducts();
    static final CheckedDomain PROFILES = new CheckedProfiles();
    static final CheckedDomain DICTIONARIES = new CheckedDictionaries();

    static Item create(CheckedDomain domain, ServiceProcess instance, String value) {
        String name = "item-" + UUID.randomUUID();
        return new Item(
                domain,
                domain.createdKey(
                        name, succeed(domain.create(name, value), instance).json()));
    }

    static List<Item> createOneOfEach(ServiceProcess instance, String value) {
        return List.of(
                create(PRODUCTS, instance, value),
                create(PROFILES, instance, value),
                create(DICTIONARIES, instance, value));
    }

    static Reply succeed(Call call, ServiceProcess instance) {
        Reply reply = call.sendTo(instance);
        assertThat(reply).as("%s", call).matches(Reply::succeeded);
        return reply;
    }

    void update(ServiceProcess instance, String value) {
        succeed(domain.update(key, value), instance);
    }

    void delete(ServiceProcess instance) {
        succeed(domain.delete(key), instance);
    }

    Reply read(ServiceProcess instance) {
        return Call.get(domain.path(key)).sendTo(instance);
    }

    /** The value, whether or not it is marked stale. */
    String valueOn(ServiceProcess instance) {
        return domain.valueOf(succeed(Call.get(domain.path(key)), instance).json());
    }

    void assertValue(List<ServiceProcess> instances, String value) {
        assertCurrent(instances, 200)
                .forEach(reply -> assertThat(domain.valueOf(reply.json())).isEqualTo(value));
    }

    void assertAbsent(List<ServiceProcess> instances) {
        assertCurrent(instances, 404);
    }

    private List<Reply> assertCurrent(List<ServiceProcess> instances, int status) {
        List<Reply> replies = instances.stream().map(this::read).toList();
        assertThat(replies).as(domain.path(key)).allMatch(reply -> reply.status() == status && !reply.stale());
        return replies;
    }
}
