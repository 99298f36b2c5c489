package cacheguard.cache.runtime;

import cacheguard.cache.GuardedCache;
import cacheguard.cache.LoadedBy;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Default;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.InjectionPoint;
import jakarta.inject.Singleton;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Hands each bean the cache whose loader has the types that it asks for. */
@Singleton
record CacheInjection(CacheRegistry registry, ObjectMapper mapper) {

    @Produces
    @Default
    @LoadedBy(Void.class)
    @SuppressWarnings("unchecked") // The loader's types are compared with those asked for.
    <K, V> GuardedCache<K, V> inject(InjectionPoint point) {
        return (GuardedCache<K, V>) find(point.getType(), point.getQualifiers().stream());
    }

    /** Beans are made at their first use, which is too late to learn that one asks for a cache that does not exist. */
    void checkAll(@Observes StartupEvent event, BeanManager beans) {
        beans.getBeans(Object.class, Any.Literal.INSTANCE).stream()
                .map(Bean::getBeanClass)
                // Quarkus's own beans may name classes of extensions that are absent.
                .filter(bean -> !bean.getName().startsWith("io.quarkus."))
                .forEach(this::check);
    }

    void check(Class<?> bean) {
        for (Field field : bean.getDeclaredFields()) {
            if (field.getType() == GuardedCache.class && field.getAnnotations().length > 0) {
                find(field.getGenericType(), Stream.of(field.getAnnotations()));
            }
        }
        Stream.of(bean.getDeclaredConstructors())
                .flatMap(constructor -> Stream.of(constructor.getParameters()))
                .filter(parameter -> parameter.getType() == GuardedCache.class)
                .forEach(parameter -> find(parameter.getParameterizedType(), Stream.of(parameter.getAnnotations())));
    }

    private GuardedCache<?, ?> find(Type type, Stream<Annotation> qualifiers) {
        JavaType wanted = mapper.constructType(type);
        Optional<String> named = qualifiers
                .filter(LoadedBy.class::isInstance)
                .map(qualifier ->
                        Declaration.guarded(((LoadedBy) qualifier).value()).name())
                .findAny();
        List<String> matching = registry.all().stream()
                .map(managed -> managed.cache().declared())
                .filter(declared -> declared.keyType().equals(wanted.containedType(0))
                        && declared.valueType().json().equals(wanted.containedType(1)))
                .map(Declaration::name)
                .filter(name -> named.map(name::equals).orElse(true))
                .toList();
        if (matching.size() != 1) {
            throw new IllegalStateException(wanted.toCanonical()
                    + (matching.isEmpty()
                            ? " has no loader. Declare a CacheLoader with these types and @Guarded."
                            : " could be any of " + matching + ". Choose one with @LoadedBy."));
        }
        return registry.get(matching.get(0)).cache();
    }
}
