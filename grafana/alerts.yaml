# Prometheus rules. docs/runbook.md explains each alert: put the address of your copy before every runbook_url.
# The floors on traffic keep an idle service quiet, and those on uptime give a new one 15 minutes to warm up.
groups:
  - name: catalog-cache
    rules:
      - record: domain:catalog_cache_found:rate1m
        expr: sum by (job, domain) (rate(catalog_cache_answers_total{result="found"}[1m]))

      - record: domain:catalog_cache_absent:rate1m
        expr: sum by (job, domain) (rate(catalog_cache_answers_total{result="absent"}[1m]))

      - record: domain:catalog_cache_loaded_keys:rate1m
        expr: sum by (job, domain) (rate(catalog_cache_loaded_keys_total[1m]))

      # Leaves out absent keys, and short-lived domains such as stock, which miss by design.
      - record: domain:catalog_cache_hit_ratio:rate1m
        expr: |
          1 - sum by (job, domain) (rate(catalog_cache_answers_total{result="found", source="database"}[1m]))
            / domain:catalog_cache_found:rate1m
          and on (job, domain) catalog_cache_strategy{strategy="stamped"}

      - alert: HitRatioLow
        expr: |
          domain:catalog_cache_hit_ratio:rate1m < 0.9
          and domain:catalog_cache_found:rate1m > 20
          and on (job) max by (job) (process_uptime_seconds) > 900
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: 'The hit ratio of {{ $labels.domain }} is {{ $value | humanizePercentage }}.'
          runbook_url: docs/runbook.md#hitratiolow

      - alert: HitRatioFalling
        expr: |
          domain:catalog_cache_hit_ratio:rate1m offset 5m - domain:catalog_cache_hit_ratio:rate1m > 0.2
          and domain:catalog_cache_loaded_keys:rate1m > 2 * domain:catalog_cache_loaded_keys:rate1m offset 5m
          and domain:catalog_cache_found:rate1m > 20
          and on (job) max by (job) (process_uptime_seconds) > 900
        for: 15s
        labels: {severity: critical}
        annotations:
          summary: 'The hit ratio of {{ $labels.domain }} is falling, and database loads are rising.'
          runbook_url: docs/runbook.md#hitratiofalling

      - alert: HotKeyMissing
        expr: |
          sum by (job, domain) (catalog_cache_hottest_key_miss_rate) > 500
          and on (job, domain) catalog_cache_strategy{strategy="stamped"}
        for: 15s
        labels: {severity: critical}
        annotations:
          summary: 'One key of {{ $labels.domain }} misses {{ $value | printf "%.0f" }} times a second.'
          runbook_url: docs/runbook.md#hotkeymissing

      - alert: EmptyResultsRising
        expr: |
          domain:catalog_cache_absent:rate1m > 3 * avg_over_time(domain:catalog_cache_absent:rate1m[1h] offset 5m)
          and domain:catalog_cache_absent:rate1m > 20
          and on (job) max by (job) (process_uptime_seconds) > 900
        for: 30s
        labels: {severity: warning}
        annotations:
          summary: '{{ $value | printf "%.0f" }} reads a second ask {{ $labels.domain }} for keys that do not exist.'
          runbook_url: docs/runbook.md#emptyresultsrising

      - alert: EmptyLoadsHigh
        expr: sum by (job, domain) (rate(catalog_cache_empty_loads_total[1m])) > 20
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: '{{ $value | printf "%.0f" }} absent keys of {{ $labels.domain }} reach the database each second.'
          runbook_url: docs/runbook.md#emptyloadshigh

      - alert: RefreshesFailing
        expr: |
          sum by (job, domain) (rate(catalog_cache_refresh_failures_total[1m]))
            > 0.1 * sum by (job, domain) (rate(catalog_cache_refreshes_total[1m]))
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: 'Background refreshes of {{ $labels.domain }} are failing.'
          runbook_url: docs/runbook.md#refreshesfailing

      - alert: FilterFull
        expr: max by (job, domain) (catalog_cache_filter_fill) > 0.9
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: 'The Bloom filter of {{ $labels.domain }} is {{ $value | humanizePercentage }} full.'
          runbook_url: docs/runbook.md#filterfull

      - alert: FilterMissing
        expr: |
          catalog_cache_filter_ready == 0
          and on (job, instance, domain) catalog_cache_defence{defence="filter"} == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.instance }} has no Bloom filter for {{ $labels.domain }}.'
          runbook_url: docs/runbook.md#filtermissing

      - alert: CopiesMismatch
        expr: sum by (job, domain) (increase(catalog_cache_mismatches_total[10m])) > 0
        labels: {severity: warning}
        annotations:
          summary: 'Copies of {{ $labels.domain }} differed from the database.'
          runbook_url: docs/runbook.md#copiesmismatch

      - alert: CacheChanged
        expr: sum by (job, action) (increase(catalog_admin_changes_total{action=~"flush|policy"}[5m])) > 0
        labels: {severity: info}
        annotations:
          summary: 'An operator made a change: {{ $labels.action }}.'
          runbook_url: docs/runbook.md#cachechanged

  - name: catalog-redis
    rules:
      - record: primary:redis_commands:rate1m
        expr: |
          rate(redis_commands_processed_total[1m])
          and on (job, instance) redis_instance_info{role="master"}

      - alert: RedisDown
        expr: redis_up == 0
        for: 30s
        labels: {severity: warning}
        annotations:
          summary: 'The exporter {{ $labels.instance }} cannot reach its Redis.'
          runbook_url: docs/runbook.md#redisdown

      - alert: RedisBreakerOpen
        expr: count by (job) (max_over_time(catalog_redis_breaker_open[15s]) == 1)
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: 'Instances that go without Redis: {{ $value | printf "%.0f" }}.'
          runbook_url: docs/runbook.md#redisbreakeropen

      - alert: RedisMemoryHigh
        expr: redis_memory_used_bytes / (redis_memory_max_bytes > 0) > 0.85
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: 'Redis at {{ $labels.instance }} uses {{ $value | humanizePercentage }} of its memory.'
          runbook_url: docs/runbook.md#redismemoryhigh

      - alert: RedisEvicting
        expr: rate(redis_evicted_keys_total[1m]) > 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: 'Redis at {{ $labels.instance }} evicts keys.'
          runbook_url: docs/runbook.md#redisevicting

      # Three times the mean of the other primaries, multiplied out so that a lone one is not divided by zero.
      - alert: RedisShardHot
        expr: |
          primary:redis_commands:rate1m > 1000
          and primary:redis_commands:rate1m * on (job) group_left () (count by (job) (primary:redis_commands:rate1m) - 1)
            > 3 * (sum by (job) (primary:redis_commands:rate1m) - on (job) group_right () primary:redis_commands:rate1m)
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: 'Redis at {{ $labels.instance }} is far busier than the other shards.'
          runbook_url: docs/runbook.md#redisshardhot

      - alert: RedisCommandsSlow
        expr: rate(redis_commands_duration_seconds_total[1m]) / rate(redis_commands_total[1m]) > 0.01
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.cmd }} takes over 10 ms on Redis at {{ $labels.instance }}.'
          runbook_url: docs/runbook.md#rediscommandsslow

      - alert: RedisFailedOver
        expr: |
          count by (job, instance) (redis_instance_info{role="master"})
          and on (job, instance) max_over_time(redis_instance_info{role="slave"}[10m])
        labels: {severity: warning}
        annotations:
          summary: 'The replica at {{ $labels.instance }} has become a primary.'
          runbook_url: docs/runbook.md#redisfailedover

  - name: catalog-service
    rules:
      - alert: InstanceDown
        expr: up{job="catalog"} == 0
        for: 3m
        labels: {severity: warning}
        annotations:
          summary: 'Prometheus cannot scrape {{ $labels.instance }}.'
          runbook_url: docs/runbook.md#instancedown

      - alert: DatabaseBreakerOpen
        expr: count by (job, lane) (max_over_time(catalog_origin_breaker_open[15s]) == 1)
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: 'The breaker on the database is open in the {{ $labels.lane }} lane.'
          runbook_url: docs/runbook.md#databasebreakeropen

      - alert: SyncLagging
        expr: catalog_sync_lag_seconds > 1
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: '{{ $labels.instance }} is not learning of changes.'
          runbook_url: docs/runbook.md#synclagging

      - alert: ServerErrors
        expr: |
          sum by (job) (rate(catalog_http_responses_total{status=~"5.."}[1m]))
            / sum by (job) (rate(catalog_http_responses_total[1m])) > 0.01
          and sum by (job) (rate(catalog_http_responses_total{status=~"5.."}[1m])) > 0.2
        for: 30s
        labels: {severity: critical}
        annotations:
          summary: '{{ $value | humanizePercentage }} of the answers are 5xx.'
          runbook_url: docs/runbook.md#servererrors

      - alert: ResponsesSlow
        expr: |
          histogram_quantile(0.99, sum by (job, kind, le) (rate(catalog_http_duration_seconds_bucket{kind!="admin"}[1m]))) > 0.5
          and sum by (job, kind) (rate(catalog_http_responses_total[1m])) > 5
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: 'Over 1% of {{ $labels.kind }}s take more than 500 ms.'
          runbook_url: docs/runbook.md#responsesslow

      - alert: PoolWaits
        expr: avg_over_time(agroal_awaiting_count{job="catalog"}[1m]) > 0.5
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: 'Callers wait for the {{ $labels.datasource }} pool on {{ $labels.instance }}.'
          runbook_url: docs/runbook.md#poolwaits

  - name: catalog-index
    rules:
      - alert: IndexBroken
        expr: catalog_index_state{state="broken"} == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: '{{ $labels.instance }} has a broken index, and answers no lists.'
          runbook_url: docs/runbook.md#indexbroken

      - alert: IndexLagging
        expr: catalog_index_lag_seconds > 5
        for: 3m
        labels: {severity: warning}
        annotations:
          summary: 'The index of {{ $labels.instance }} is {{ $value | humanizeDuration }} behind.'
          runbook_url: docs/runbook.md#indexlagging

      - alert: IndexRefusing
        expr: sum by (job, reason) (rate(catalog_index_refusals_total[1m])) > 1
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: '{{ $value | printf "%.0f" }} lists a second are refused: {{ $labels.reason }}.'
          runbook_url: docs/runbook.md#indexrefusing
