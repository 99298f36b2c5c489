package shop.catalog.stock.reservation;

import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.util.List;

/** The new lines of a hold, or the lines of a return. */
record LinesRequest(
        @NotNull @Size(min = 1, max = LineRequest.MAX_LINES) List<@NotNull @Valid LineRequest> lines) {}
