package cacheguard;

import io.quarkus.runtime.annotations.RegisterForReflection;

/**
 * What libraries reach by reflection in a native image. The service's own JSON types carry the annotation themselves.
 *
 * <p>Caffeine looks up a generated cache class and entry class, by name, for each combination of builder options.
 * {@code NativeImageIT} names any that are missing here.
 */
@RegisterForReflection(
        classNames = {
            NativeHints.CAFFEINE + "SS",
            NativeHints.CAFFEINE + "PS",
            // maximumSize
            NativeHints.CAFFEINE + "SSMS",
            NativeHints.CAFFEINE + "PSMS",
            // maximumWeight
            NativeHints.CAFFEINE + "SSMW",
            NativeHints.CAFFEINE + "PSMW",
            // maximumSize with expireAfter
            NativeHints.CAFFEINE + "SSMSA",
            NativeHints.CAFFEINE + "PSW",
            NativeHints.CAFFEINE + "PSWMS"
        })
final class NativeHints {

    static final String CAFFEINE = "com.github.benmanes.caffeine.cache.";

    private NativeHints() {}
}
