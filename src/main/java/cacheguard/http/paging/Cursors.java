package cacheguard.http.paging;

import cacheguard.cache.Documents;
import cacheguard.http.json.StrictJson;
import cacheguard.http.problem.ProblemException;
import jakarta.inject.Singleton;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/**
 * Cuts lists into pages. A cursor is the last item's place as opaque text, so it outlives that item.
 *
 * <p>Cursors are not signed, so a decoded one is input like any other: it is read as strictly as a body, and checked
 * against the constraints on its record, which needs {@code @RegisterForReflection}.
 */
@Singleton
public record Cursors(Documents documents, StrictJson json) {

    /** Pages a list in memory, ordered by its items' places, of which no two may be equal. */
    public <T, P extends Record> Page<T> cut(
            List<T> items, PageQuery query, Class<P> type, Function<T, P> place, Comparator<P> order) {
        int limit = query.limit();
        String cursor = query.cursor();
        P after = cursor == null ? null : decode(cursor, type);
        List<T> rest = items.stream()
                .filter(item -> after == null || order.compare(place.apply(item), after) > 0)
                .sorted(Comparator.comparing(place, order))
                .toList();
        return page(rest, limit, place);
    }

    /** Takes the items after the cursor, with at least one beyond the limit if there are more. */
    public <T> Page<T> page(List<T> rest, int limit, Function<T, ? extends Record> place) {
        return rest.size() <= limit
                ? new Page<>(rest, null)
                : new Page<>(rest.subList(0, limit), encode(place.apply(rest.get(limit - 1))));
    }

    public String encode(Record place) {
        return Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(documents.of(place).json());
    }

    /** Throws a 400 if the text is not a cursor of this type. */
    public <T> T decode(String cursor, Class<T> type) {
        return decode("cursor", cursor, type);
    }

    /** For a parameter of another name. */
    public <T> T decode(String parameter, String cursor, Class<T> type) {
        try {
            return json.bindValid(json.parse(Base64.getUrlDecoder().decode(cursor)), type);
        } catch (IllegalArgumentException | ProblemException forged) {
            throw ProblemException.invalid(parameter, "must be the 'next' of an earlier page of this list");
        }
    }
}
