package shop.catalog.product;

import cacheguard.http.problem.FieldError;
import jakarta.validation.Constraint;
import jakarta.validation.ConstraintValidator;
import jakarta.validation.ConstraintValidatorContext;
import jakarta.validation.Payload;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Holds a request's currencies and prices to the rules of {@link Money}, and reports each fault on its own field. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Constraint(validatedBy = ValidPrices.Validator.class)
public @interface ValidPrices {

    String message() default "must have valid prices";

    Class<?>[] groups() default {};

    Class<? extends Payload>[] payload() default {};

    /** Leaves missing values to {@code @NotNull}, and too many to {@code @Size}. */
    class Validator implements ConstraintValidator<ValidPrices, ProductRequest> {

        private static final Instant TOO_LATE = Instant.parse("+10000-01-01T00:00:00Z");

        @Override
        public boolean isValid(ProductRequest request, ConstraintValidatorContext context) {
            String own = request.currency();
            if (own == null || request.prices().size() > ProductRequest.MAX_CURRENCIES) {
                return true;
            }
            Map<String, String> faults = new LinkedHashMap<>();
            if (!Money.isCurrency(own)) {
                faults.put("currency", Money.CURRENCY_RULE);
            }
            checkPrice("", request.ownPrice(), own, faults);
            request.prices().forEach((currency, price) -> {
                String field = FieldError.member("prices", currency);
                if (!Money.isCurrency(currency)) {
                    faults.put(field, Money.CURRENCY_RULE);
                } else if (currency.equals(own)) {
                    faults.put(field, "must not be the product's own currency, whose price is the field price");
                } else if (price != null) {
                    checkPrice(field, price, currency, faults);
                }
            });

            context.disableDefaultConstraintViolation();
            faults.forEach((field, cause) -> context.buildConstraintViolationWithTemplate(cause)
                    .addPropertyNode(field)
                    .addConstraintViolation());
            return faults.isEmpty();
        }

        private static void checkPrice(String parent, PriceRequest price, String currency, Map<String, String> faults) {
            checkAmount(FieldError.member(parent, "price"), price.price(), currency, faults);
            checkAmount(FieldError.member(parent, "compareAtPrice"), price.compareAtPrice(), currency, faults);
            Sale sale = price.sale();
            if (sale == null) {
                return;
            }
            String field = FieldError.member(parent, "sale");
            checkAmount(field + ".price", sale.price(), currency, faults);
            if (sale.startsAt() != null
                    && sale.endsAt() != null
                    && !sale.endsAt().isAfter(sale.startsAt())) {
                faults.put(field + ".endsAt", "must be after startsAt");
            }
            checkTime(field + ".startsAt", sale.startsAt(), faults);
            checkTime(field + ".endsAt", sale.endsAt(), faults);
        }

        private static void checkAmount(
                String field, @Nullable BigDecimal amount, String currency, Map<String, String> faults) {
            if (amount != null) {
                Money.fault(amount, currency).ifPresent(cause -> faults.put(field, cause));
            }
        }

        private static void checkTime(String field, @Nullable Instant time, Map<String, String> faults) {
            if (time != null && (time.isBefore(Instant.EPOCH) || !time.isBefore(TOO_LATE))) {
                faults.put(field, "must be in the years 1970 to 9999");
            }
        }
    }
}
