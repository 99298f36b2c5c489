package shop.catalog.product.transfer.load;

import jakarta.validation.Path;
import jakarta.validation.TraversableResolver;
import java.lang.annotation.ElementType;

/** Spares the validator asking Hibernate ORM whether each field of each row is loaded, which is a third of its work. */
final class NothingLazy implements TraversableResolver {

    @Override
    public boolean isReachable(Object holder, Path.Node property, Class<?> root, Path path, ElementType kind) {
        return true;
    }

    @Override
    public boolean isCascadable(Object holder, Path.Node property, Class<?> root, Path path, ElementType kind) {
        return true;
    }
}
