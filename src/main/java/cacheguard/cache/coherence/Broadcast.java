package cacheguard.cache.coherence;

import cacheguard.redis.RedisKeys;
import cacheguard.redis.RedisLink;
import cacheguard.redis.Subscriber;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import jakarta.inject.Singleton;
import java.util.UUID;
import java.util.function.ObjLongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells other instances how far this one has read the log. One message both wakes those that are behind and
 * acknowledges to those that wait. It only saves time: the same figures travel through the database.
 */
@Singleton
record Broadcast(RedisLink redis, Subscriber subscriber, RedisKeys keys) {

    private static final Pattern MESSAGE =
            Pattern.compile("(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}) (\\d{1,18})");

    void announce(UUID instance, long position) {
        redis.tell(Request.cmd(Command.PUBLISH).arg(keys.channel()).arg(instance + " " + position));
    }

    void listen(ObjLongConsumer<UUID> listener) {
        subscriber.listen(text -> {
            Matcher message = MESSAGE.matcher(text);
            if (message.matches()) {
                listener.accept(UUID.fromString(message.group(1)), Long.parseLong(message.group(2)));
            }
        });
    }

    boolean working() {
        return redis.available() && subscriber.subscribed();
    }
}
