package cacheguard.cache;

import jakarta.enterprise.util.Nonbinding;
import jakarta.inject.Qualifier;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Says which {@link GuardedCache} to inject, where several have the same types of key and value. */
@Qualifier
@Retention(RetentionPolicy.RUNTIME)
public @interface LoadedBy {

    @Nonbinding
    Class<?> value();
}
