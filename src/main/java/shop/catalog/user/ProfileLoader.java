package shop.catalog.user;

import static java.util.stream.Collectors.toMap;

import cacheguard.cache.CacheLoader;
import cacheguard.cache.Guarded;
import cacheguard.cache.KeyFormat;
import cacheguard.cache.strategy.Strategy;
import java.util.Map;
import java.util.Set;

/** Fills the {@code users} cache. */
@Guarded(name = "users", strategy = Strategy.BLOOM_FILTER, tables = "user_profile", noun = "user")
record ProfileLoader(ProfileRepository repository, ProfileMapper mapper) implements CacheLoader<String, Profile> {

    /** OpenID Connect allows a subject this long. */
    static final KeyFormat<String> ID = KeyFormat.text(255);

    @Override
    public KeyFormat<String> keys() {
        return ID;
    }

    @Override
    public Map<String, Profile> load(Set<String> ids) {
        return repository.withIds(ids).stream().collect(toMap(row -> row.id, mapper::toProfile));
    }
}
