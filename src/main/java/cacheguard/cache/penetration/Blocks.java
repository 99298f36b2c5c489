package cacheguard.cache.penetration;

import cacheguard.async.Time;
import com.google.common.collect.ImmutableRangeMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Range;
import com.google.common.collect.RangeMap;
import com.google.common.collect.TreeRangeMap;
import io.smallrye.common.net.CidrAddress;
import java.math.BigInteger;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The subjects, addresses and ranges that operators have blocked. */
public final class Blocks {

    private final Time time;
    private volatile Map<String, Instant> byName = Map.of();
    private volatile RangeMap<BigInteger, Instant> byAddress = ImmutableRangeMap.of();
    private volatile long lastAddressEnd;

    Blocks(Time time) {
        this.time = time;
    }

    /** Takes each block as it is stored, with its end. */
    public void replace(Map<String, Instant> blocks) {
        Map<String, Instant> names = new HashMap<>();
        RangeMap<BigInteger, Instant> addresses = TreeRangeMap.create();
        // In the order of their ends, so that where two overlap, the longer block holds.
        blocks.entrySet().stream().sorted(Map.Entry.comparingByValue()).forEachOrdered(block -> {
            ClientName name = ClientName.ofStored(block.getKey());
            names.put(name.text(), block.getValue());
            if (name.range() != null) {
                addresses.put(numbers(name.range()), block.getValue());
            }
        });
        byName = Map.copyOf(names);
        byAddress = ImmutableRangeMap.copyOf(addresses);
        lastAddressEnd = addresses.asMapOfRanges().values().stream()
                .mapToLong(Instant::toEpochMilli)
                .max()
                .orElse(0);
    }

    /** Cheap enough for every request. */
    public boolean anyAddress() {
        return lastAddressEnd != 0 && lastAddressEnd > time.millis();
    }

    /** Returns how long the client of this {@link ClientName} is still blocked, or null if it is not. */
    public @Nullable Duration blockedFor(String client) {
        return until(byName.get(client));
    }

    /** Returns how long the address is still blocked, alone or in a range, or null if it is not. */
    public @Nullable Duration blockedFor(InetAddress address) {
        return until(byAddress.get(number(address)));
    }

    public Map<String, Instant> inForce() {
        return Map.copyOf(Maps.filterValues(byName, end -> until(end) != null));
    }

    private @Nullable Duration until(@Nullable Instant end) {
        long left = end == null ? 0 : end.toEpochMilli() - time.millis();
        return left > 0 ? Duration.ofMillis(left) : null;
    }

    private static Range<BigInteger> numbers(CidrAddress range) {
        BigInteger first = number(range.getNetworkAddress());
        int hostBits = range.getNetworkAddress().getAddress().length * Byte.SIZE - range.getNetmaskBits();
        return Range.closedOpen(first, first.add(BigInteger.ONE.shiftLeft(hostBits)));
    }

    /** A leading 1 keeps the numbers of IPv4 and IPv6 apart. */
    private static BigInteger number(InetAddress address) {
        byte[] bytes = address.getAddress();
        return new BigInteger(1, bytes).setBit(bytes.length * Byte.SIZE);
    }
}
