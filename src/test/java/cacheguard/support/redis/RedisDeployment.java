package cacheguard.support.redis;

import java.util.List;
import java.util.Map;

/** Several {@link SecuredNode}s that act as one Redis. */
public interface RedisDeployment extends AutoCloseable {

    /** The value of {@code quarkus.redis.hosts}. */
    String uri();

    /** The other settings that a service needs. */
    Map<String, String> settings();

    /** The nodes that hold data and are running. */
    List<SecuredNode> servers();

    @Override
    void close();
}
