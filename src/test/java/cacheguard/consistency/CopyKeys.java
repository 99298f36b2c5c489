package cacheguard.consistency;

import cacheguard.Service;
import cacheguard.support.Stack;

/** Where Redis holds an item's copy and its rebuild lock. */
final class CopyKeys {

    private CopyKeys() {}

    static String copy(Stack stack, Item item) {
        return (Service.NAME + ":%s:copy:{%s:%s}").formatted(stack.sql().epoch(), name(stack, item), item.key());
    }

    static String lock(Stack stack, Item item) {
        return copy(stack, item).replaceFirst(":copy:", ":lock:");
    }

    private static String name(Stack stack, Item item) {
        return stack.first().api().redisName(item.domain().name());
    }
}
