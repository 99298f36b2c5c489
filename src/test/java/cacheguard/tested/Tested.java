package cacheguard.tested;

import cacheguard.tested.TestedService.CrowdedKey;
import java.util.List;
import java.util.ServiceLoader;

/** The {@link TestedService} of this build, and its parts. */
public final class Tested {

    public static final TestedService SERVICE = ServiceLoader.load(TestedService.class, Tested.class.getClassLoader())
            .findFirst()
            .orElseThrow(
                    () -> new IllegalStateException("Name your TestedService in src/test/resources/META-INF/services/"
                            + TestedService.class.getName()));

    public static final List<TestedDomain> DOMAINS = SERVICE.domains();
    public static final TestedDomain HOT = SERVICE.hot();
    public static final TestedDomain NAMED = SERVICE.named();
    public static final CrowdedKey CROWDED = SERVICE.crowded();

    private Tested() {}
}
