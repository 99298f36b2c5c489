package cacheguard.ops.clients;

import cacheguard.async.Time;
import cacheguard.cache.KeyFormat;
import cacheguard.cache.penetration.ClientName;
import cacheguard.http.problem.ProblemException;
import cacheguard.ops.audit.Action;
import cacheguard.ops.audit.Auditor;
import cacheguard.ops.settings.SettingsStore;
import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.inject.Singleton;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import java.time.Instant;
import java.util.Map;

/** Blocks clients, and lifts their blocks. Every method blocks. */
@Singleton
record ClientControl(Auditor auditor, SettingsStore store, Time time) {

    /** How long a block lasts: at most a week, so that a forgotten one ends. */
    @RegisterForReflection
    record BlockRequest(@NotNull @Min(1) @Max(604_800) Integer seconds) {

        static final BlockRequest DEFAULT = new BlockRequest(600);
    }

    private static final int MAX_BLOCKS = 1000;
    private static final KeyFormat<String> CLIENTS = KeyFormat.text(255);

    void block(String client, BlockRequest request) {
        String name = name(client);
        Instant until = Instant.ofEpochMilli(time.millis()).plusSeconds(request.seconds());
        auditor.commit(Action.BLOCK, name, request, () -> {
            remove(name);
            store.block(name, until);
            if (store.blocks().size() > MAX_BLOCKS) {
                throw ProblemException.conflict("At most " + MAX_BLOCKS + " clients can be blocked at once.");
            }
        });
    }

    void unblock(String client) {
        String name = name(client);
        auditor.commit(Action.UNBLOCK, name, Map.of(), () -> remove(name));
    }

    /** In whichever spelling it is stored. */
    private void remove(String name) {
        store.blocks().keySet().stream()
                .filter(stored -> ClientName.ofStored(stored).text().equals(name))
                .forEach(store::unblock);
    }

    private static String name(String client) {
        ClientName name = ClientName.parse(CLIENTS.require("client", client));
        if (name == null) {
            throw ProblemException.invalid(
                    "client",
                    "must be an address or a CIDR range that a client can have; put subject: before a token's subject"
                            + " that looks like one");
        }
        return name.text();
    }
}
