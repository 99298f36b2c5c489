package shop.catalog.stock.reservation;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import cacheguard.database.DatabaseGuard;
import cacheguard.http.problem.FieldError;
import cacheguard.http.problem.ProblemException;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import shop.catalog.bulk.Step;
import shop.catalog.product.ProductRequest;
import shop.catalog.stock.SkuRepository;
import shop.catalog.stock.SkuRepository.Match;

/** Turns a request's lines into one for each product, in the order of first mention. Writes queue by product id. */
@Singleton
class LineResolver {

    private final Function<List<String>, Uni<Map<String, Match>>> lookups;

    LineResolver(DatabaseGuard database, SkuRepository repository) {
        this.lookups = database.lookups(requests -> {
            String[] skus = requests.stream()
                    .flatMap(List::stream)
                    .flatMap(sku -> Stream.of(sku, ProductRequest.trimmedSku(sku)))
                    .toArray(String[]::new);
            return Collections.nCopies(requests.size(), repository.find(skus));
        });
    }

    /** Goes on at once, with no query, unless a line names a SKU. */
    <T> Uni<T> resolve(List<LineRequest> lines, Function<List<WantedLine>, Uni<T>> next) {
        requireOneName(lines);
        List<String> skus =
                lines.stream().map(LineRequest::sku).filter(Objects::nonNull).toList();
        return skus.isEmpty()
                ? next.apply(merge(lines, skus, Map.of()))
                : lookups.apply(skus).chain(matches -> next.apply(merge(lines, skus, matches)));
    }

    private static void requireOneName(List<LineRequest> lines) {
        for (int i = 0; i < lines.size(); i++) {
            if ((lines.get(i).productId() == null) == (lines.get(i).sku() == null)) {
                throw ProblemException.invalid(
                        FieldError.member(FieldError.element("lines", i), "productId"),
                        "or sku must be given, but not both");
            }
        }
    }

    private static List<WantedLine> merge(List<LineRequest> lines, List<String> skus, Map<String, Match> matches) {
        return List.copyOf(IntStream.range(0, lines.size())
                .mapToObj(index -> identify(index, lines.get(index), skus, matches))
                .collect(toMap(WantedLine::productId, Function.identity(), WantedLine::plus, LinkedHashMap::new))
                .values());
    }

    private static WantedLine identify(int index, LineRequest line, List<String> skus, Map<String, Match> matches) {
        List<WantedLine.Part> part = List.of(new WantedLine.Part(index, line.location(), line.quantity()));
        String sku = line.sku();
        if (sku == null) {
            return new WantedLine(requireNonNull(line.productId()), null, false, part);
        }
        // An unknown SKU goes on under an id that no product has, since a retry is owed its first answer even so.
        Match match = matches.getOrDefault(
                Step.meant(sku, matches::containsKey), new Match(sku, -1L - skus.indexOf(sku), false));
        return new WantedLine(match.id(), sku, !match.published(), part);
    }
}
