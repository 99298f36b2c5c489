package cacheguard.http.cached;

import cacheguard.cache.CacheLoader;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Lets the {@link FrontFilter} answer this {@code GET .../{key}} from the loader's cache, ahead of authentication and
 * Jakarta REST. For a plain key with no query, the method is then not called, so it must be {@code @PermitAll} and must
 * itself return that cache's answer.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface FrontFiltered {

    Class<? extends CacheLoader<?, ?>> value();
}
