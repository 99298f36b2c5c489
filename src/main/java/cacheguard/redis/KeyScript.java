package cacheguard.redis;

import static java.nio.charset.StandardCharsets.US_ASCII;

import cacheguard.redis.Pipeline.Call;
import com.google.common.base.CharMatcher;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import java.util.List;

/**
 * The Lua that reads and writes copies, under the same rules as {@link Script}.
 *
 * <p>Each is written for one cache key, and runs in a loop for all the calls that share a trip: starting a script costs
 * Redis and its client more than the work for one key.
 */
public enum KeyScript {

    /** Returns the copy, or '' if there is none. One above the most bytes comes as a token, to be fetched by itself. */
    READ("copy", "most", """
            local held = redis.pcall('GET', copy)
            return type(held) ~= 'string' and '' or #held > tonumber(most) and '?' or held"""),

    /**
     * Returns {lock, copy}, the copy as from {@link #READ}, and with '' for one below the least stamp. It tries the lock if
     * there is no other copy or the caller insists: 1 if won, 0 if lost, -1 if not tried. A refused lock has no holder
     * to await.
     */
    LOOK("copy, lock", "least, insist, token, ttl, most", """
            local held = redis.pcall('GET', copy)
            if type(held) ~= 'string' or (tonumber(string.sub(held, 1, 19)) or math.huge) < tonumber(least) then
              held = ''
            elseif #held > tonumber(most) then
              held = '?'
            end
            if held ~= '' and insist == '0' then return {-1, held} end
            return {redis.pcall('SET', lock, token, 'NX', 'PX', ttl) and 1 or 0, held}"""),

    /** Keeps the higher stamp, and releases the caller's lock. A value of '' stores nothing. */
    STORE("copy, lock", "token, value, ttl", """
            local stamp = tonumber(redis.pcall('GETRANGE', copy, '0', '18'))
            if value ~= '' and (not stamp or stamp <= tonumber(string.sub(value, 1, 19))) then
              redis.call('SET', copy, value, 'PX', ttl)
            end
            if redis.pcall('GET', lock) == token then redis.call('DEL', lock) end
            return 1"""),

    /** Claims a key that is missing or would never expire, and returns {milliseconds left, what it holds}. */
    CLAIM("copy", "token, ttl", """
            local held = redis.pcall('GET', copy)
            local left = type(held) == 'string' and redis.call('PTTL', copy) or -1
            if left >= 0 then return {left, held} end
            redis.call('SET', copy, token, 'PX', ttl)
            return {tonumber(ttl), token}"""),

    /** Fills a claim that still stands, keeping its expiry. A value of '' drops it. */
    FILL("copy", "token, value", """
            if redis.pcall('GET', copy) ~= token then return 0 end
            if value == '' then return redis.call('DEL', copy) end
            redis.call('SET', copy, value, 'KEEPTTL')
            return 1""");

    private final String source;

    KeyScript(String keys, String arguments, String body) {
        this.source = """
                local function one(i)
                local %1$s = unpack(KEYS, i * %2$s + 1, i * %2$s + %2$s)
                local %3$s = unpack(ARGV, i * %4$s + 1, i * %4$s + %4$s)
                %5$s
                end
                local replies = {}
                for i = 1, #KEYS / %2$s do replies[i] = one(i - 1) end
                return replies""".formatted(keys, count(keys), arguments, count(arguments), body);
    }

    /** A number as an argument. */
    public static byte[] digits(long number) {
        return Long.toString(number).getBytes(US_ASCII);
    }

    /** One command for all these calls of this script. Its reply has an element for each. */
    Request request(List<Call.ForKey> calls) {
        int keys = calls.size() * calls.get(0).keys().size();
        Request request = Request.cmd(Command.EVAL).arg(source).arg(keys);
        calls.forEach(call -> call.keys().forEach(request::arg));
        calls.forEach(call -> call.arguments().forEach(request::arg));
        return request;
    }

    private static int count(String names) {
        return CharMatcher.is(',').countIn(names) + 1;
    }
}
