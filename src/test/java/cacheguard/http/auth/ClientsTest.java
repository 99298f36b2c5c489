package cacheguard.http.auth;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.Service;
import cacheguard.cache.Client;
import cacheguard.http.server.HttpConfig;
import io.quarkus.runtime.configuration.DurationConverter;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClientsTest {

    private final Clients clients = new Clients(new SmallRyeConfigBuilder()
            .withConverter(Duration.class, 200, new DurationConverter())
            .withMapping(HttpConfig.class)
            .withDefaultValues(Map.of(
                    Service.NAME + ".http.trusted-proxies", "10.0.0.0/8",
                    Service.NAME + ".http.exempt-addresses", "192.0.2.9",
                    Service.NAME + ".http.exempt-subjects", "storefront"))
            .build()
            .getConfigMapping(HttpConfig.class));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            203.0.113.1     | ''                     | 203.0.113.1 | false
            203.0.113.1     | 192.0.2.9              | 203.0.113.1 | false
            10.0.0.1        | 192.0.2.9              | 192.0.2.9   | true
            10.0.0.1        | 192.0.2.9, 203.0.113.1 | 203.0.113.1 | false
            10.0.0.1        | 203.0.113.1, 10.0.0.2  | 203.0.113.1 | false
            10.0.0.1        | 203.0.113.1:4711       | 203.0.113.1 | false
            10.0.0.1        | [2001:db8::1]:4711     | 2001:db8::  | false
            10.0.0.1        | 192.0.2.9, unknown     | 10.0.0.1    | false
            10.0.0.1        | ''                     | 10.0.0.1    | false
            2001:db8::1:2:3 | ''                     | 2001:db8::  | false
            """)
    void theAddressIsTheLastThatNoTrustedProxyHas(String peer, String forwardedFor, String id, boolean exempt) {
        assertThat(clients.identify(Optional.empty(), peer, List.of(forwardedFor)))
                .isEqualTo(new Client(id, exempt));
    }

    @ParameterizedTest
    @CsvSource({"shopper, 203.0.113.1, false", "storefront, 203.0.113.1, true"})
    void aSubjectComesBeforeTheAddress(String subject, String peer, boolean exempt) {
        assertThat(clients.identify(Optional.of(subject), peer, List.of())).isEqualTo(new Client(subject, exempt));
    }

    @ParameterizedTest
    @CsvSource({"192.0.2.9", "2001:db8::", "subject:192.0.2.9", "internal"})
    void aSubjectCannotPassForAnotherClient(String subject) {
        assertThat(clients.identify(Optional.of(subject), "203.0.113.1", List.of()))
                .isEqualTo(new Client("subject:" + subject, false));
    }
}
