package cacheguard.cache;

import cacheguard.cache.strategy.Strategy;
import jakarta.enterprise.inject.Stereotype;
import jakarta.inject.Singleton;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Makes a {@link CacheLoader} a bean, and gives its domain a {@link GuardedCache}. */
@Stereotype
@Singleton
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Guarded {

    /** Names the domain in the settings, the change log, the metrics and the admin API. */
    String name();

    /** Gives the domain's settings their defaults. */
    Strategy strategy();

    /**
     * Every table that the loader reads, except those that its {@link CacheLoader#dependencies} cover. The service does
     * not start unless {@code cache_track} was called for each.
     */
    String[] tables() default {};

    /** What a key stands for, as a 404 names it. */
    String noun() default "item";

    /** For cache-aside, which has no defence against penetration: the loader in whose domain a key must exist. */
    Class<?> within() default Void.class;
}
