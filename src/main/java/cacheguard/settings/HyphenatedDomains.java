package cacheguard.settings;

import cacheguard.Service;
import com.google.common.base.Splitter;
import io.smallrye.config.ConfigSourceInterceptor;
import io.smallrye.config.ConfigSourceInterceptorContext;
import io.smallrye.config.ConfigValue;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/**
 * Lets variables set a domain with a hyphen in its name, even one that no properties file mentions.
 *
 * <p>A variable does not show where the domain's name ends, and SmallRye Config takes its first word. This offers each
 * longer reading too. A block of settings that belongs to no domain is never used.
 */
public final class HyphenatedDomains implements ConfigSourceInterceptor {

    private static final String CACHES = Service.NAME + ".caches.";

    @Override
    public ConfigValue getValue(ConfigSourceInterceptorContext context, String name) {
        return context.proceed(name);
    }

    @Override
    public Iterator<String> iterateNames(ConfigSourceInterceptorContext context) {
        Set<String> names = new HashSet<>();
        context.iterateNames().forEachRemaining(name -> {
            names.add(name);
            if (name.startsWith(CACHES)) {
                List<String> words = Splitter.on('.').splitToList(name.substring(CACHES.length()));
                for (int length = 2; length < words.size(); length++) {
                    names.add(CACHES + String.join("-", words.subList(0, length)) + ".strategy");
                }
            }
        });
        return names.iterator();
    }
}
