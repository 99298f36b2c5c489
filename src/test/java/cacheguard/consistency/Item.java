package cacheguard.consistency;

import static cacheguard.tested.Tested.DOMAINS;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Call;
import cacheguard.support.Reply;
import cacheguard.support.ServiceProcess;
import cacheguard.tested.TestedDomain;
import java.util.List;
import java.util.UUID;

/** One key of one domain, for tests that follow it step by step. */
public record Item(TestedDomain domain, String key) {

    public static Item create(TestedDomain domain, ServiceProcess instance, String value) {
        String name = "item-" + UUID.randomUUID();
        return new Item(
                domain,
                domain.createdKey(
                        name, succeed(domain.create(name, value), instance).json()));
    }

    public static List<Item> createOneOfEach(ServiceProcess instance, String value) {
        return DOMAINS.stream().map(domain -> create(domain, instance, value)).toList();
    }

    public static Reply succeed(Call call, ServiceProcess instance) {
        Reply reply = call.sendTo(instance);
        assertThat(reply).as("%s", call).matches(Reply::succeeded);
        return reply;
    }

    public void update(ServiceProcess instance, String value) {
        succeed(domain.update(key, value), instance);
    }

    public void delete(ServiceProcess instance) {
        succeed(domain.delete(key), instance);
    }

    public String path() {
        return domain.path(key);
    }

    public Reply read(ServiceProcess instance) {
        return Call.get(path()).sendTo(instance);
    }

    /** The value, whether or not it is marked stale. */
    public String valueOn(ServiceProcess instance) {
        return domain.valueOf(succeed(Call.get(path()), instance).json());
    }

    public void assertValue(List<ServiceProcess> instances, String value) {
        assertCurrent(instances, 200)
                .forEach(reply -> assertThat(domain.valueOf(reply.json())).isEqualTo(value));
    }

    public void assertAbsent(List<ServiceProcess> instances) {
        assertCurrent(instances, 404);
    }

    private List<Reply> assertCurrent(List<ServiceProcess> instances, int status) {
        List<Reply> replies = instances.stream().map(this::read).toList();
        assertThat(replies).as(path()).allMatch(reply -> reply.status() == status && !reply.stale());
        return replies;
    }
}
