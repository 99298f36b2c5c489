package cacheguard.http.cached;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cacheguard.cache.probe.ProbeLoader;
import cacheguard.http.server.ApiRoot;
import cacheguard.support.Unchecked;
import jakarta.annotation.security.PermitAll;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FrontRoutesTest {

    /** Without a path of their own these are no resources, so nothing serves them. */
    private interface Stores {
        @GET
        @Path("stores/{id}")
        @PermitAll
        @FrontFiltered(ProbeLoader.class)
        void open();

        @GET
        @Path("/stores/nearby")
        void nearby();

        @GET
        @Path("/stores/{id}/hours")
        void hours();

        @GET
        @Path("/stores/near-{town}")
        void near();

        @GET
        @Path("/stores/{id}")
        @RolesAllowed("staff")
        @FrontFiltered(ProbeLoader.class)
        void forStaff();

        @GET
        @Path("/stores/{id}")
        @FrontFiltered(ProbeLoader.class)
        void unsaid();

        @GET
        @Path("/{town}/stores/{id}")
        @PermitAll
        @FrontFiltered(ProbeLoader.class)
        void inTown();
    }

    @ParameterizedTest
    @ValueSource(strings = {"forStaff", "unsaid"})
    void aRouteThatIsNotPlainlyPublicStopsTheStart(String method) {
        assertThatThrownBy(() -> routes(method))
                .hasMessageContainingAll("Stores." + method, "Remove that annotation", "@PermitAll");
    }

    @Test
    void aFixedPathBesideTheKeysIsLeftToItsMethod() {
        assertThat(routes("open", "nearby", "hours"))
                .containsExactly(new FrontRoutes.Route(ApiRoot.PATH + "/stores/", ProbeLoader.class, Set.of("nearby")));
        assertThat(routes("open", "nearby").get(0).takes("nearby")).isFalse();
    }

    @Test
    void aPatternBesideTheKeysStopsTheStart() {
        assertThatThrownBy(() -> routes("open", "near")).hasMessageContainingAll("near-{town}", "Move that path");
    }

    @Test
    void soDoesAPathWithAnotherParameter() {
        assertThatThrownBy(() -> routes("inTown")).hasMessageContaining("Remove @FrontFiltered");
    }

    @ParameterizedTest
    @CsvSource({
        "/*, true",
        "/api/v1/stores/*, true",
        "/api/v1/stores/secret, true",
        "/api/*/stores/*, true",
        "/q/*, false",
        "/api/v1/admin/*, false"
    })
    void aRouteUnderAnHttpPermissionIsLeftToQuarkus(String path, boolean guarded) {
        assertThat(routes("open").get(0).isTouchedBy(path)).isEqualTo(guarded);
    }

    private static List<FrontRoutes.Route> routes(String... methods) {
        FrontRoutes routes = new FrontRoutes();
        Stream.of(methods).forEach(name -> routes.add(Stores.class, Unchecked.get(() -> Stores.class.getMethod(name))));
        return routes.routes();
    }
}
