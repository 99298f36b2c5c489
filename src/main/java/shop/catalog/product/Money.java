package shop.catalog.product;

import cacheguard.http.problem.ProblemException;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The rules for amounts of money: exact, not negative, and no finer than the currency's smallest unit. */
public final class Money {

    static final String CURRENCY_RULE = "must be an ISO 4217 code in capitals, such as EUR";

    private static final BigDecimal CEILING = BigDecimal.TEN.pow(12);
    private static final int MOST_DECIMALS = 4;

    // Gold, test codes and the like have no smallest unit, and nothing is priced in them.
    private static final Map<String, Integer> DECIMALS = Currency.getAvailableCurrencies().stream()
            .filter(currency -> currency.getDefaultFractionDigits() >= 0)
            .collect(Collectors.toUnmodifiableMap(Currency::getCurrencyCode, Currency::getDefaultFractionDigits));

    private Money() {}

    /** Tells whether this is an ISO 4217 code, in capitals. */
    public static boolean isCurrency(String code) {
        return DECIMALS.containsKey(code);
    }

    /** Throws a 400 about the field {@code currency}, unless that is a currency or was left out. */
    public static void checkCurrency(@Nullable String code) {
        if (code != null && !isCurrency(code)) {
            throw ProblemException.invalid("currency", CURRENCY_RULE);
        }
    }

    /** Returns why the amount is not a price in this currency, if it is not. */
    static Optional<String> fault(BigDecimal amount, String currency) {
        if (amount.signum() < 0) {
            return Optional.of("must not be negative");
        }
        if (amount.compareTo(CEILING) >= 0) {
            return Optional.of("must be less than " + CEILING);
        }
        int decimals = DECIMALS.getOrDefault(currency, MOST_DECIMALS);
        if (amount.stripTrailingZeros().scale() > decimals) {
            return Optional.of("must have at most " + decimals + " decimals");
        }
        return Optional.empty();
    }

    /** Spells a valid amount with the currency's decimals, 19.9 as 19.90. Never rounds. */
    public static BigDecimal normalize(BigDecimal amount, String currency) {
        BigDecimal shortest = amount.stripTrailingZeros();
        return shortest.setScale(Math.max(shortest.scale(), DECIMALS.getOrDefault(currency, 0)));
    }
}
