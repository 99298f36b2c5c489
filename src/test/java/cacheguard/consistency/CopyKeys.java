package cacheguard.consistency;

import cacheguard.Service;
import cacheguard.support.Sql;

/** Where Redis holds an item's copy and its rebuild lock. */
final class CopyKeys {

    private CopyKeys() {}

    static String copy(Sql sql, Item item) {
        return (Service.NAME + ":%s:copy:{%s:%s}")
                .formatted(sql.epoch(), item.domain().name(), item.key());
    }

    static String lock(Sql sql, Item item) {
        return (Service.NAME + ":%s:lock:{%s:%s}")
                .formatted(sql.epoch(), item.domain().name(), item.key());
    }
}
