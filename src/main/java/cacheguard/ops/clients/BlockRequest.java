package cacheguard.ops.clients;

import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;

/** How long a block lasts: at most a week, so that a forgotten one ends. */
@RegisterForReflection
record BlockRequest(@NotNull @Min(1) @Max(604_800) Integer seconds) {

    static final BlockRequest DEFAULT = new BlockRequest(600);
}
