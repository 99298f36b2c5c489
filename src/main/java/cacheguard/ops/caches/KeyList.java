package cacheguard.ops.caches;

import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.util.List;

/** The keys that a call is limited to. */
public record KeyList(@NotNull @Size(min = 1, max = 10_000) List<String> keys) {}
