package cacheguard.cache.penetration;

import static com.google.common.net.InetAddresses.forString;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.async.Time;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BlocksTest {

    private static final Instant SOON = Instant.ofEpochSecond(10);
    private static final Instant LATER = Instant.ofEpochSecond(20);

    private final Blocks blocks = new Blocks(new Time() {
        @Override
        public long millis() {
            return 0;
        }
    });

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            203.0.113.7            | 203.0.113.7     | 203.0.113.7        | 203.0.113.8
            203.0.113.7/32         | 203.0.113.7     | 203.0.113.7        | 203.0.113.6
            ::FFFF:cb00:7107       | 203.0.113.7     | 203.0.113.7        | ::cb00:7107
            10.1.2.3/8             | 10.0.0.0/8      | 10.255.255.255     | 11.0.0.0
            ::ffff:10.0.0.0/104    | 10.0.0.0/8      | 10.0.0.0           | 9.255.255.255
            0.0.0.0/0              | 0.0.0.0/0       | 255.255.255.254    | ::1
            ::/0                   | ::/0            | 2001:db8::1        | 10.0.0.1
            ::1                    | ::              | ::1                | 10.0.0.1
            2001:db8::             | 2001:db8::      | 2001:db8::ffff:1   | 2001:db8:0:1::
            [2001:0DB8:0::7]       | 2001:db8::      | 2001:db8::8        | 2001:db8:0:1::7
            2001:db8::7/128        | 2001:db8::7/128 | 2001:db8::7        | 2001:db8::8
            2001:db8:0:0:0:0:0:0/48 | 2001:db8::/48  | 2001:db8:0:ffff::1 | 2001:db8:1::
            """)
    void anySpellingBlocksItsRangeAndNoMore(String written, String name, String inside, String outside) {
        blocks.replace(Map.of(written, SOON));

        assertThat(ClientName.parse(written).text()).isEqualTo(name);
        assertThat(ClientName.parse(name)).isEqualTo(ClientName.parse(written));
        assertThat(blocks.inForce()).containsOnlyKeys(name);
        assertThat(blocks.anyAddress()).isTrue();
        assertThat(blocks.blockedFor(forString(inside))).isNotNull();
        assertThat(blocks.blockedFor(forString(outside))).isNull();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "10.0.0.256",
                "10.0.0",
                "10.0.0.1.",
                "010.0.0.1",
                "1O.0.0.1",
                "10,0,0,1",
                " 10.0.0.1",
                "10.0.0.*",
                "10.0.0.1:80",
                "10.0.0.1-10.0.0.9",
                "10.0.0.0/33",
                "10.0.0.0/",
                "10.0.0.0/255.0.0.0",
                "http://10.0.0.1",
                "2001:db8:::1",
                "2001:db8::g",
                "2001:db8::/129",
                "::ffff:10.0.0.0/8",
                "0.0.0.0",
                "224.0.0.1",
                "subject:"
            })
    void whatNoClientCanHaveIsRefused(String written) {
        assertThat(ClientName.parse(written)).isNull();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "auth0|42", "108234567890123456789", "0b6f3c1e-52aa-4d0c-b1f4-7e9d2c8a6f35", "1.ada@shop.example",
                "f:0b6f3c1e-52aa:ada", "system:serviceaccount:shop:web", "001234.5f2e9a.0815", "ada.lovelace"
            })
    void anOrdinarySubjectNeedsNoPrefix(String subject) {
        assertThat(ClientName.parse(subject))
                .isEqualTo(new ClientName(subject, null))
                .isEqualTo(ClientName.parse("subject:" + subject));
    }

    @Test
    void aSubjectAndAnAddressOfOneNameAreTwoClients() {
        blocks.replace(Map.of("subject:10.0.0.1", SOON, "10.0.0.2", SOON));

        assertThat(blocks.blockedFor(ClientName.ofSubject("10.0.0.1").text())).isNotNull();
        assertThat(blocks.blockedFor(forString("10.0.0.1"))).isNull();
        assertThat(blocks.blockedFor(ClientName.ofSubject("10.0.0.2").text())).isNull();
    }

    @Test
    void aStoredSubjectThatIsLikeAnAddressStaysBlocked() {
        blocks.replace(Map.of("10.1", SOON));

        assertThat(blocks.blockedFor(ClientName.ofSubject("10.1").text())).isNotNull();
        assertThat(blocks.anyAddress()).isFalse();
    }

    @Test
    void whereBlocksOverlapTheLongerHolds() {
        blocks.replace(Map.of("10.0.0.0/8", SOON, "10.1.0.0/16", LATER, "10.1.0.1", Instant.EPOCH));

        assertThat(blocks.blockedFor(forString("10.1.0.1"))).isEqualTo(Duration.ofSeconds(20));
        assertThat(blocks.blockedFor(forString("10.2.0.1"))).isEqualTo(Duration.ofSeconds(10));
    }
}
