package cacheguard.http.cached;

/** A bean whose {@code GET path/key} anybody may read, so that the front filter can answer it. */
public interface PublicCachedResource {

    CachedRoute route();
}
