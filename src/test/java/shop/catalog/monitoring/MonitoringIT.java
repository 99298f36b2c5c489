package shop.catalog.monitoring;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Ports;
import cacheguard.support.PostgresServer;
import cacheguard.support.RedisServer;
import cacheguard.support.ServiceProcess;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("idle")
class MonitoringIT {

    @Test
    void everyPanelAndRuleFindsItsSeriesAndOnlyARealFailoverFires() {
        try (PostgresServer postgres = PostgresServer.started();
                RedisServer primary = RedisServer.started();
                RedisServer replica = RedisServer.started("--replicaof", Ports.HOST, "" + primary.port());
                ServiceProcess service = new ServiceProcess(postgres.createDatabase(), primary.uri()).start();
                Prometheus prometheus = new Prometheus(service, replica)) {
            awaitSeries(prometheus, "redis_instance_info{role='slave'}");
            replica.command("REPLICAOF", "NO", "ONE");
            awaitSeries(prometheus, "ALERTS{alertname='RedisFailedOver', alertstate='firing'}");
            // By now each rate has had its two samples, and each recording rule its turn.
            awaitSeries(prometheus, "count_over_time(domain:catalog_cache_hit_ratio:rate1m[1m]) > 2");
            awaitSeries(prometheus, "primary:redis_commands:rate1m");

            List<String> queries = Queries.all();
            assertThat(queries).isNotEmpty();
            // A scrape that a busy machine does not finish within its second hides every series until the next one.
            queries.forEach(query -> awaitSeries(prometheus, query));
            String otherAlerts = "ALERTS{alertstate='firing', alertname!='RedisFailedOver'}";
            assertThat(prometheus.query(otherAlerts)).isEmpty();
        }
    }

    private static void awaitSeries(Prometheus prometheus, String query) {
        eventually(query).until(() -> !prometheus.query(query).isEmpty());
    }
}
