package cacheguard.http.server;

import cacheguard.Service;
import cacheguard.http.auth.AddressRanges;
import io.smallrye.common.net.CidrAddress;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithConverter;
import io.smallrye.config.WithDefault;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** How the API treats requests and their senders. */
@ConfigMapping(prefix = Service.NAME + ".http")
public interface HttpConfig {

    /** Whether public reads by key skip Jakarta REST. Only the speed changes. */
    @WithDefault("true")
    boolean frontFilter();

    /** Whether the page at {@code /} is served. */
    @WithDefault("true")
    boolean page();

    /** How far a client may fall behind in taking an answer or sending a JSON body before it is cut off. */
    @WithDefault("30s")
    Duration stallTimeout();

    /** How long a connection with no request stays open, at least. It is closed within twice that. */
    @WithDefault("75s")
    Duration keepAlive();

    /** Addresses or CIDR ranges of the proxies whose X-Forwarded-For is believed. */
    Optional<List<@WithConverter(AddressRanges.class) CidrAddress>> trustedProxies();

    /** Addresses or CIDR ranges that the limit on reads of absent keys leaves alone. */
    Optional<List<@WithConverter(AddressRanges.class) CidrAddress>> exemptAddresses();

    /** Token subjects that the limit on reads of absent keys leaves alone. */
    Optional<Set<String>> exemptSubjects();
}
