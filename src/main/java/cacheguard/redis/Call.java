package cacheguard.redis;

import io.vertx.redis.client.Request;
import java.util.List;

/** What one caller adds to a trip. */
sealed interface Call {

    record Plain(Request request) implements Call {}

    record ForKey(KeyScript script, List<String> keys, List<byte[]> arguments) implements Call {}
}
