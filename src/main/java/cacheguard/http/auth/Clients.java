package cacheguard.http.auth;

import cacheguard.cache.Client;
import cacheguard.cache.penetration.ClientName;
import cacheguard.http.server.HttpConfig;
import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import io.smallrye.common.net.CidrAddress;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Names the sender of a request for the per-client limit.
 *
 * <p>Quarkus's own proxy support takes the first forwarded address, which the sender is free to invent. This takes the
 * last one that is not a trusted proxy.
 */
@Singleton
public class Clients {

    private static final String FORWARDED_FOR = "X-Forwarded-For";

    /** Some proxies write 192.0.2.1:4711 or [2001:db8::1]:4711. */
    private static final Pattern PORT_AND_BRACKETS = Pattern.compile("^(?:([\\d.]+)|\\[(.+)])(?::\\d+)?$");

    private final List<CidrAddress> trustedProxies;
    private final List<CidrAddress> exemptAddresses;
    private final Set<String> exemptSubjects;

    Clients(HttpConfig config) {
        this.trustedProxies = config.trustedProxies().orElse(List.of());
        this.exemptAddresses = config.exemptAddresses().orElse(List.of());
        this.exemptSubjects = config.exemptSubjects().orElse(Set.of());
    }

    public Client identify(Optional<String> subject, HttpServerRequest request) {
        return identify(
                subject,
                request.connection().remoteAddress().hostAddress(),
                request.headers().getAll(FORWARDED_FOR));
    }

    Client identify(Optional<String> subject, String peer, List<String> forwardedFor) {
        InetAddress address = sender(peer, forwardedFor);
        boolean exempt = within(exemptAddresses, address)
                || subject.filter(exemptSubjects::contains).isPresent();
        ClientName name = subject.map(ClientName::ofSubject).orElseGet(() -> ClientName.ofAddress(address));
        return new Client(name.text(), exempt);
    }

    InetAddress sender(HttpServerRequest request) {
        return sender(
                request.connection().remoteAddress().hostAddress(),
                request.headers().getAll(FORWARDED_FOR));
    }

    private InetAddress sender(String peer, List<String> forwardedFor) {
        InetAddress sender = InetAddresses.forString(peer);
        if (forwardedFor.isEmpty()) {
            return sender;
        }
        List<String> hops = Splitter.on(',').trimResults().splitToList(String.join(",", forwardedFor));
        for (int i = hops.size() - 1; i >= 0 && within(trustedProxies, sender); i--) {
            String hop = PORT_AND_BRACKETS.matcher(hops.get(i)).replaceFirst("$1$2");
            if (!InetAddresses.isInetAddress(hop)) {
                break;
            }
            sender = InetAddresses.forString(hop);
        }
        return sender;
    }

    private static boolean within(List<CidrAddress> ranges, InetAddress address) {
        return ranges.stream().anyMatch(range -> range.matches(address));
    }
}
