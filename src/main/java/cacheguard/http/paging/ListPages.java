package cacheguard.http.paging;

import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Cuts pages from a list in memory. A cursor holds the last item's place, so it outlives that item. */
@Singleton
public class ListPages {

    private final Cursors cursors;

    ListPages(Cursors cursors) {
        this.cursors = cursors;
    }

    /** Orders the items by their places, of which no two may be equal. */
    public <T, P extends Record> Page<T> cut(
            List<T> items, PageQuery query, Class<P> type, Function<T, P> place, Comparator<P> order) {
        int limit = query.limit();
        String cursor = query.cursor();
        P after = cursor == null ? null : cursors.decode(cursor, type);
        List<T> rest = items.stream()
                .filter(item -> after == null || order.compare(place.apply(item), after) > 0)
                .sorted(Comparator.comparing(place, order))
                .toList();
        return rest.size() <= limit
                ? new Page<>(rest, null)
                : new Page<>(rest.subList(0, limit), cursors.encode(place.apply(rest.get(limit - 1))));
    }
}
