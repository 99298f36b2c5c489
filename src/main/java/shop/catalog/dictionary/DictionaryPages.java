package shop.catalog.dictionary;

import cacheguard.cache.Document;
import cacheguard.http.paging.Cursors;
import cacheguard.http.paging.Page;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.inject.Singleton;
import jakarta.validation.constraints.NotNull;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Cuts pages from the cached list of all dictionaries, so that paging costs the database nothing. */
@Singleton
class DictionaryPages {

    private final ObjectMapper mapper;
    private final Cursors cursors;

    DictionaryPages(ObjectMapper mapper, Cursors cursors) {
        this.mapper = mapper;
        this.cursors = cursors;
    }

    Page<DictionarySummary> page(Optional<Document> all, int limit, @Nullable String cursor) {
        String after = cursor == null ? "" : cursors.decode(cursor, After.class).name();
        List<DictionarySummary> rest = all.stream()
                .flatMap(this::read)
                .filter(summary -> summary.name().compareTo(after) > 0)
                .sorted(Comparator.comparing(DictionarySummary::name))
                .toList();
        return rest.size() <= limit
                ? new Page<>(rest, null)
                : new Page<>(
                        rest.subList(0, limit),
                        cursors.encode(new After(rest.get(limit - 1).name())));
    }

    private Stream<DictionarySummary> read(Document all) {
        try {
            return Arrays.stream(mapper.readValue(all.json(), DictionarySummary[].class));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @RegisterForReflection
    record After(@NotNull String name) {}
}
