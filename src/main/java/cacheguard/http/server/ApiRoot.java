package cacheguard.http.server;

import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;

/** Where the API lives. It is a constant, since a native binary cannot read {@code quarkus.rest.path} when it runs. */
@ApplicationPath(ApiRoot.PATH)
public class ApiRoot extends Application {

    public static final String PATH = "/api/v1";
}
