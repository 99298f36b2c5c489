package cacheguard.redis;

import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;

/**
 * The Lua that the service runs, apart from each {@link KeyScript}.
 *
 * <p>Scripts are sent whole, since a cluster node may not know a digest. They read with {@code pcall}, so that a key of
 * the wrong type counts as missing. Positions are stored as the strings they came as: Lua rounds a number that it prints.
 */
public enum Script {

    /** Returns the dangerous commands that the user may run. It runs none, and takes one that was renamed as denied. */
    DANGEROUS_COMMANDS(0, """
            local allowed, may = {}, assert(redis.acl_check_cmd)
            for _, words in ipairs({{'KEYS', '*'}, {'FLUSHALL'}, {'FLUSHDB'}, {'CONFIG', 'SET', 'a', 'b'}, {'SHUTDOWN'}}) do
              local known, permitted = pcall(may, unpack(words))
              if known and permitted == true then table.insert(allowed, words[1]) end
            end
            return allowed"""),

    /** Key: counter. Argument: window. Counts one; returns {count, what is left of the window}. */
    COUNT(1, """
            local count = redis.call('INCR', KEYS[1])
            if redis.call('PTTL', KEYS[1]) < 0 then redis.call('PEXPIRE', KEYS[1], ARGV[1]) end
            return {count, redis.call('PTTL', KEYS[1])}"""),

    /** Key: lock. Arguments: token, TTL, of which 0 releases it. Leaves another owner's lock alone. */
    RENEW_LOCK(1, """
            if redis.pcall('GET', KEYS[1]) ~= ARGV[1] then return 0 end
            return redis.call('PEXPIRE', KEYS[1], ARGV[2])"""),

    /**
     * Keys: a table of marks, then copies to delete. Arguments: a new mark, the number of slots, then the slots that get
     * it. A table that is missing gets it in all. Returns the table.
     */
    MARK_EVICTIONS(1, """
            for i = 2, #KEYS do redis.call('DEL', KEYS[i]) end
            local mark, slots, held = ARGV[1], tonumber(ARGV[2]), redis.pcall('GET', KEYS[1])
            local marks = type(held) == 'string' and #held == slots * #mark and held or string.rep(mark, slots)
            for i = 3, #ARGV do
              local before = tonumber(ARGV[i]) * #mark
              marks = string.sub(marks, 1, before) .. mark .. string.sub(marks, before + #mark + 1)
            end
            if marks ~= held or redis.call('PTTL', KEYS[1]) < 600000 then
              redis.pcall('SET', KEYS[1], marks, 'PX', '3600000')
            end
            return marks"""),

    /** Key: one that does not exist. Returns 1 if the server has Bloom filters and this user may read them. */
    FILTERS_SERVED(1, """
            return type(redis.pcall('BF.EXISTS', KEYS[1], '')) == 'number' and 1 or 0"""),

    /** Keys: bits, state. Arguments: least stamp, key. */
    FILTER_RULES_OUT(2, Shard.STAMP + """
            return stamp and stamp >= tonumber(ARGV[1]) and redis.call('BF.EXISTS', KEYS[1], ARGV[2]) == 0 and 1 or 0"""),

    /** Keys: bits, state. Keeps the shard alive, and returns {stamp or '0', 1 if full, shape}. */
    FILTER_STATE(2, Shard.STAMP + Shard.KEEP + """
            if not stamp then return {'0', 0, ''} end
            local state = redis.call('HMGET', KEYS[2], 'stamp', 'room', 'shape')
            return {state[1], (tonumber(state[2]) or -1) < 0 and 1 or 0, state[3] or ''}"""),

    /** Keys: bits, state. Arguments: stamp, capacity, rate, shape, TTL. */
    FILTER_CREATE(2, """
            if redis.pcall('BF.RESERVE', KEYS[1], ARGV[3], ARGV[2]).err then return 0 end
            redis.call('PEXPIRE', KEYS[1], ARGV[5])
            redis.call('BF.INSERT', KEYS[1], 'NOCREATE', 'ITEMS', '?witness')
            redis.call('HSET', KEYS[2], 'stamp', ARGV[1], 'room', ARGV[2], 'shape', ARGV[4])
            redis.call('PEXPIRE', KEYS[2], ARGV[5])
            return 1"""),

    /** Keys: bits, state. Arguments: from, to, then the keys added in that range. Never creates a filter. */
    FILTER_ADD(2, Shard.STAMP + """
            if not stamp or stamp < tonumber(ARGV[1]) then return 0 end
            local added = 0
            for first = 3, #ARGV, 500 do
              local new = redis.pcall('BF.INSERT', KEYS[1], 'NOCREATE', 'ITEMS', unpack(ARGV, first, math.min(first + 499, #ARGV)))
              if new.err then return 0 end
              for _, one in ipairs(new) do
                if type(one) ~= 'number' then return 0 end
                added = added + one
              end
            end
            if added > 0 then redis.pcall('HINCRBY', KEYS[2], 'room', -added) end
            if stamp < tonumber(ARGV[2]) then redis.call('HSET', KEYS[2], 'stamp', ARGV[2]) end
            return 1"""),

    /** Keys: new bits, new state, live bits, live state. */
    FILTER_SWAP(4, Shard.STAMP + Shard.KEEP + """
            if not stamp then return 0 end
            redis.call('UNLINK', KEYS[4], KEYS[3])
            for i = 1, 2 do redis.call('RENAME', KEYS[i], KEYS[i + 2]) end
            return 1""");

    private static final class Shard {
        /**
         * Sets {@code stamp} only if both parts of the shard are there: either may have been evicted. RedisBloom calls
         * every key absent from a filter that is missing or of another type, so each filter holds a witness.
         */
        static final String STAMP = """
                local stamp = redis.pcall('BF.EXISTS', KEYS[1], '?witness') == 1 and redis.pcall('HGET', KEYS[2], 'stamp')
                stamp = type(stamp) == 'string' and string.match(stamp, '^%d+$') and tonumber(stamp)
                """;

        /** A filter that no instance has looked at for a week, such as that of an earlier epoch, goes by itself. */
        static final String KEEP = """
                if stamp then for i = 1, 2 do redis.call('PEXPIRE', KEYS[i], 7 * 24 * 3600 * 1000) end end
                """;
    }

    private final int keyCount;
    private final String source;

    Script(int keyCount, String source) {
        this.keyCount = keyCount;
        this.source = source;
    }

    /** Starts a call, to which the caller adds the keys and then the arguments. */
    public Request call() {
        return call(0);
    }

    /** For a script that takes any number of keys after its own. */
    public Request call(int furtherKeys) {
        return Request.cmd(Command.EVAL).arg(source).arg(keyCount + furtherKeys);
    }
}
