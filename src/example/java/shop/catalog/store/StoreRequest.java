package shop.catalog.store;

import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Positive;
import jakarta.validation.constraints.Size;
import java.time.DayOfWeek;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A store as the API takes it.
 *
 * @param hours a text such as "9:00-18:00" for each day on which it opens
 */
@RegisterForReflection
public record StoreRequest(
        @NotBlank @Size(max = 200) String name,
        @Nullable @Positive Long number,
        @NotNull @Min(0) @Max(100) Integer rating,
        @NotNull Map<DayOfWeek, @NotBlank @Size(max = 100) String> hours) {}
