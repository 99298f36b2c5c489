package shop.catalog.user;

import cacheguard.cache.CacheLoader;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.control.ActivateRequestContext;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Fills the {@code users} cache. */
@ApplicationScoped
class ProfileLoader implements CacheLoader<Profile> {

    static final String DOMAIN = "users";

    private final ProfileRepository repository;
    private final ProfileMapper mapper;

    ProfileLoader(ProfileRepository repository, ProfileMapper mapper) {
        this.repository = repository;
        this.mapper = mapper;
    }

    @Override
    public String domain() {
        return DOMAIN;
    }

    @Override
    @ActivateRequestContext
    public Map<String, Profile> load(Set<String> ids) {
        return repository.withIds(ids).stream().collect(Collectors.toMap(row -> row.id, mapper::toProfile));
    }
}
