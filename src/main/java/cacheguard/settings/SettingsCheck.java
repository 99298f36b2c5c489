package cacheguard.settings;

import cacheguard.Service;
import cacheguard.cache.runtime.CacheAdmin;
import cacheguard.database.Lane;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.ConfigMappings.ConfigClass;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.Config;

/** Stops the start on a misspelt setting. SmallRye Config's own check passes over variables, lanes and domains. */
@Singleton
record SettingsCheck(BeanManager beans, CacheAdmin caches) {

    /** Each {@link ConfigMapping} that is in use is a bean, so a native binary finds them too. */
    SettingNames names() {
        return new SettingNames(beans.getBeans(Object.class, Any.Literal.INSTANCE).stream()
                .flatMap(bean -> bean.getTypes().stream())
                .flatMap(type -> type instanceof Class<?> plain ? ownSettings(plain) : Stream.empty())
                .flatMap(name -> expand(name, caches.domains()))
                .toList());
    }

    void check(@Observes @Priority(0) StartupEvent event, Config config) {
        List<String> mistakes = names().mistakesIn(config.getConfigSources());
        if (!mistakes.isEmpty()) {
            throw new ConfigurationException(String.join("\n", mistakes)
                    + "\nThe settings are in docs/configuration.md. Declare a new one in a @ConfigMapping.");
        }
    }

    private static Stream<String> ownSettings(Class<?> type) {
        ConfigMapping mapping = type.getAnnotation(ConfigMapping.class);
        return mapping != null && mapping.prefix().startsWith(Service.NAME)
                ? ConfigClass.configClass(type).getProperties().keySet().stream()
                : Stream.empty();
    }

    private static Stream<String> expand(String name, List<String> domains) {
        if (name.startsWith(Service.NAME + ".caches.*")) {
            return domains.stream().map(domain -> name.replace(".caches.*", ".caches." + domain));
        }
        if (name.startsWith(Service.NAME + ".origin.*")) {
            return Stream.of(Lane.values())
                    .map(lane -> name.replace("*", lane.name().toLowerCase(Locale.ROOT)));
        }
        return Stream.of(name);
    }
}
