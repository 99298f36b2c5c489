package cacheguard.cache.runtime;

import cacheguard.cache.Client;
import io.smallrye.mutiny.Uni;

/** Names the sender of the current request. */
public interface ClientSource {

    Uni<Client> current();
}
