package cacheguard.support;

import static java.util.Map.entry;

import cacheguard.Service;
import java.util.Map;

/**
 * The timeouts of every service under test. The shipped ones would take a cold JVM, or a machine that stalls for a few
 * seconds, for a server that has failed. A test that waits for a timeout to pass sets its own.
 */
final class Patience {

    static final Map<String, String> SETTINGS = Map.ofEntries(
            entry(Service.NAME + ".redis.timeout", "5s"),
            entry(Service.NAME + ".origin.load.timeout", "60s"),
            entry(Service.NAME + ".origin.search.timeout", "60s"),
            entry("quarkus.datasource.jdbc.new-connection-sql", "set statement_timeout = '5s'"),
            entry("quarkus.datasource.jdbc.acquisition-timeout", "10s"),
            entry("quarkus.datasource.sync.jdbc.acquisition-timeout", "10s"),
            entry("quarkus.datasource.jdbc.additional-jdbc-properties.loginTimeout", "10"),
            entry("quarkus.datasource.sync.jdbc.additional-jdbc-properties.loginTimeout", "10"),
            entry("quarkus.datasource.bulk.jdbc.additional-jdbc-properties.loginTimeout", "10"),
            // No longer, since it takes this long to notice that PostgreSQL has gone silent.
            entry("quarkus.datasource.sync.jdbc.additional-jdbc-properties.socketTimeout", "4"));

    private Patience() {}
}
