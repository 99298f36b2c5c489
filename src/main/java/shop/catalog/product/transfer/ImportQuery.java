package shop.catalog.product.transfer;

import cacheguard.http.problem.ProblemException;
import io.vertx.core.MultiMap;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.Money;
import shop.catalog.product.transfer.csv.Decimals;
import shop.catalog.product.transfer.load.ImportOptions;

/** Reads an import's query strictly, since a misspelt {@code dryRun} must not write. */
final class ImportQuery {

    static final String CURRENCY = "currency";
    static final String DECIMAL = "decimal";
    static final String DRY_RUN = "dryRun";
    static final String ON_ERROR = "onError";
    static final String STOCK = "stock";
    static final String TIME_ZONE = "timeZone";

    private static final List<String> NAMES = List.of(CURRENCY, DECIMAL, DRY_RUN, ON_ERROR, STOCK, TIME_ZONE);

    private ImportQuery() {}

    static ImportOptions parse(MultiMap query) {
        for (String name : query.names()) {
            if (!NAMES.contains(name)) {
                throw ProblemException.invalid(name, "is none of the parameters " + String.join(", ", NAMES));
            }
            if (query.getAll(name).size() > 1) {
                throw ProblemException.invalid(name, "must be given once");
            }
        }
        String currency = query.get(CURRENCY);
        Money.checkCurrency(currency);
        return new ImportOptions(
                currency,
                choice(query, DECIMAL, Map.of("point", Decimals.POINT, "comma", Decimals.COMMA)),
                zone(query.get(TIME_ZONE)),
                Boolean.TRUE.equals(choice(query, DRY_RUN, Map.of("true", true, "false", false))),
                Boolean.TRUE.equals(choice(query, STOCK, Map.of("overwrite", true, "keep", false))),
                Boolean.TRUE.equals(choice(query, ON_ERROR, Map.of("skip", true, "abort", false))));
    }

    private static @Nullable ZoneId zone(@Nullable String name) {
        try {
            return name == null ? null : ZoneId.of(name);
        } catch (DateTimeException unknown) {
            throw ProblemException.invalid(TIME_ZONE, "must be a time zone such as Europe/Berlin");
        }
    }

    private static <T> @Nullable T choice(MultiMap query, String name, Map<String, T> choices) {
        String value = query.get(name);
        if (value != null && !choices.containsKey(value)) {
            throw ProblemException.invalid(name, "must be " + String.join(" or ", new TreeSet<>(choices.keySet())));
        }
        return value == null ? null : choices.get(value);
    }
}
