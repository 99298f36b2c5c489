package cacheguard.http.auth;

import io.smallrye.common.net.CidrAddress;
import io.smallrye.common.net.Inet;
import java.net.InetAddress;
import org.eclipse.microprofile.config.spi.Converter;

/** Reads a CIDR range from the configuration, or a single address as the range that holds only itself. */
public class AddressRanges implements Converter<CidrAddress> {

    @Override
    public CidrAddress convert(String text) {
        CidrAddress range = Inet.parseCidrAddress(text.strip());
        if (range != null) {
            return range;
        }
        InetAddress address = Inet.parseInetAddressOrFail(text.strip());
        return CidrAddress.create(address, address.getAddress().length * Byte.SIZE);
    }
}
