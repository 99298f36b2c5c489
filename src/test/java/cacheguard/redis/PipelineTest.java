package cacheguard.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.Service;
import cacheguard.redis.Pipeline.Call;
import io.quarkus.test.junit.QuarkusTest;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import io.vertx.redis.client.ResponseType;
import jakarta.inject.Inject;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class PipelineTest {

    private final String prefix = Service.NAME + ":trip:" + UUID.randomUUID();

    @Inject
    Transport transport;

    @ParameterizedTest
    @CsvSource({"false, 4", "true, 7"})
    void callsKeepTheirOrderAndTheirOwnReplies(boolean clustered, int commands) {
        Pipeline trip = new Pipeline(
                List.of(
                        call(KeyScript.CLAIM, "a", "first", "60000"),
                        call(KeyScript.CLAIM, "b", "second", "60000"),
                        call(KeyScript.CLAIM, "a", "third", "60000"),
                        call(KeyScript.FILL, "a", "third", "lost"),
                        call(KeyScript.FILL, "b", "second", "filled"),
                        new Call.Plain(Request.cmd(Command.GET).arg(prefix + "b")),
                        call(KeyScript.FILL, "a", "first", "")),
                clustered);

        List<Response> replies = transport
                .exchange(trip.requests())
                .toCompletionStage()
                .toCompletableFuture()
                .join();

        assertThat(trip.requests()).hasSize(commands);
        assertThat(trip.split(replies))
                .extracting(reply -> (reply.type() == ResponseType.MULTI ? reply.get(1) : reply).toString())
                .containsExactly("first", "second", "first", "0", "1", "filled", "1");
    }

    private Call call(KeyScript script, String key, String token, String last) {
        return new Call.ForKey(script, List.of(prefix + key), List.of(token.getBytes(UTF_8), last.getBytes(UTF_8)));
    }
}
