package cacheguard.cache.penetration;

import cacheguard.cache.Client;
import com.google.common.net.InetAddresses;
import io.smallrye.common.net.CidrAddress;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The one spelling of a token's subject, an address or a range of addresses. No subject shares it with an address.
 *
 * @param range null for a subject
 */
public record ClientName(String text, @Nullable CidrAddress range) {

    private static final String SUBJECT = "subject:";
    private static final int IPV4_BITS = 32;
    private static final int IPV6_BITS = 128;

    /** One IPv6 subscriber has a whole network of addresses to choose from. */
    private static final int IPV6_CLIENT_BITS = 64;

    /** Wide enough to take in mistyped addresses too. */
    private static final Pattern LIKE_AN_ADDRESS =
            Pattern.compile("^\\W*(\\d{1,3}[.,]|\\p{XDigit}{0,4}:\\w{0,5}:)|\\.\\d+\\.\\d+\\.\\d");

    private static final Pattern RANGE = Pattern.compile("\\[?([\\p{XDigit}.:]+)]?(?:/(\\d{1,3}))?");

    public static ClientName ofSubject(String subject) {
        boolean ambiguous =
                isLikeAnAddress(subject) || subject.startsWith(SUBJECT) || subject.equals(Client.INTERNAL.id());
        return new ClientName(ambiguous ? SUBJECT + subject : subject, null);
    }

    /** The client that sends from this address. */
    public static ClientName ofAddress(InetAddress address) {
        return ofRange(CidrAddress.create(address, clientBits(address)));
    }

    /** Reads any spelling. Returns null for what is like an address, but is none that a client can have. */
    public static @Nullable ClientName parse(String text) {
        if (text.startsWith(SUBJECT)) {
            return text.equals(SUBJECT) ? null : ofSubject(text.substring(SUBJECT.length()));
        }
        if (!isLikeAnAddress(text)) {
            return ofSubject(text);
        }
        Matcher parts = RANGE.matcher(text);
        if (!parts.matches() || !InetAddresses.isInetAddress(parts.group(1))) {
            return null;
        }
        InetAddress address = InetAddresses.forString(parts.group(1));
        // An IPv4 address may be written as IPv6, ::ffff:10.0.0.0/104, and its prefix then counts 96 bits more.
        int writtenBits = text.contains(":") ? IPV6_BITS : IPV4_BITS;
        int ownBits = address.getAddress().length * Byte.SIZE;
        int prefix = parts.group(2) == null
                ? clientBits(address)
                : Integer.parseInt(parts.group(2)) - (writtenBits - ownBits);
        if (prefix < 0 || prefix > ownBits) {
            return null;
        }
        CidrAddress range = CidrAddress.create(address, prefix);
        InetAddress first = range.getNetworkAddress();
        boolean sendsNothing = first.isMulticastAddress() || (first.isAnyLocalAddress() && prefix == ownBits);
        return sendsNothing ? null : ofRange(range);
    }

    /** Like {@link #parse}, but what is no address is a subject: a stored block is never refused. */
    public static ClientName ofStored(String text) {
        ClientName name = parse(text);
        return name == null ? ofSubject(text) : name;
    }

    private static ClientName ofRange(CidrAddress range) {
        InetAddress first = range.getNetworkAddress();
        String prefix = range.getNetmaskBits() == clientBits(first) ? "" : "/" + range.getNetmaskBits();
        return new ClientName(InetAddresses.toAddrString(first) + prefix, range);
    }

    private static int clientBits(InetAddress address) {
        return address instanceof Inet4Address ? IPV4_BITS : IPV6_CLIENT_BITS;
    }

    private static boolean isLikeAnAddress(String text) {
        return text.indexOf('@') < 0 && LIKE_AN_ADDRESS.matcher(text).find();
    }
}
