package cacheguard.cache.policy;

import cacheguard.Service;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefaults;
import io.smallrye.config.WithParentName;
import java.util.Map;

/** One block of settings for each domain, under its name. */
@ConfigMapping(prefix = Service.NAME + ".caches")
public interface CachesConfig {

    @WithParentName
    @WithDefaults
    Map<String, DomainConfig> domains();
}
