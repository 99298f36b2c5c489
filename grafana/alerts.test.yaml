# promtool test rules grafana/alerts.test.yaml
#
# Each case is quiet for 20 minutes, mostly just short of a threshold, and then changes. Samples are 15 s apart, so a
# counter written 0+150x79 grows by 10 a second for those 20 minutes.
rule_files: [alerts.yaml]
evaluation_interval: 15s
tests:
  - name: The hit ratio slips from 92% to 85%
    interval: 15s
    input_series:
      - &uptime
        series: process_uptime_seconds{job="catalog"}
        values: 3600+15x140
      - &stamped
        series: catalog_cache_strategy{job="catalog", domain="products", strategy="stamped"}
        values: 1+0x140
      - series: catalog_cache_answers_total{job="catalog", domain="products", result="found", source="l1"}
        values: 0+1380x79 1275+1275x60
      - series: catalog_cache_answers_total{job="catalog", domain="products", result="found", source="database"}
        values: 0+120x79 225+225x60
    promql_expr_test:
      - &quiet
        expr: &firing count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 19m
        exp_samples: []
      - expr: *firing
        eval_time: 28m
        exp_samples:
          - {labels: '{alertname="HitRatioLow"}', value: 1}

  - name: The hit ratio drops by half, and loads rise
    interval: 15s
    input_series:
      - *uptime
      - *stamped
      - series: catalog_cache_answers_total{job="catalog", domain="products", result="found", source="l1"}
        values: 0+1470x79 750+750x60
      - series: catalog_cache_answers_total{job="catalog", domain="products", result="found", source="database"}
        values: 0+30x79 750+750x60
      - series: catalog_cache_loaded_keys_total{job="catalog", domain="products"}
        values: 0+30x79 750+750x60
    promql_expr_test:
      - *quiet
      - expr: *firing
        eval_time: 22m
        exp_samples:
          - {labels: '{alertname="HitRatioFalling"}', value: 1}

  - name: The hit ratio drops by half, but loads stay flat
    interval: 15s
    input_series:
      - *uptime
      - *stamped
      - series: catalog_cache_answers_total{job="catalog", domain="products", result="found", source="l1"}
        values: 0+1470x79 750+750x60
      - series: catalog_cache_answers_total{job="catalog", domain="products", result="found", source="database"}
        values: 0+30x79 750+750x60
      - series: catalog_cache_loaded_keys_total{job="catalog", domain="products"}
        values: 0+30x140
    promql_expr_test:
      - *quiet
      - {expr: *firing, eval_time: 22m, exp_samples: []}

  - name: Stock and a steady share of absent keys are no misses
    interval: 15s
    input_series:
      - *uptime
      - *stamped
      - series: catalog_cache_strategy{job="catalog", domain="stock", strategy="short_lived"}
        values: 1+0x140
      - series: catalog_cache_answers_total{job="catalog", domain="products", result="found", source="l1"}
        values: 0+450x140
      - series: catalog_cache_answers_total{job="catalog", domain="products", result="found", source="database"}
        values: 0+0x140
      - series: catalog_cache_answers_total{job="catalog", domain="products", result="absent", source="database"}
        values: 0+1500x140
      - series: catalog_cache_answers_total{job="catalog", domain="stock", result="found", source="database"}
        values: 0+13500x140
      - series: catalog_cache_hottest_key_miss_rate{job="catalog", domain="stock"}
        values: 900+0x140
    promql_expr_test:
      - *quiet
      - {expr: *firing, eval_time: 30m, exp_samples: []}

  - name: A nearly idle service misses often
    interval: 15s
    input_series:
      - *uptime
      - *stamped
      - series: catalog_cache_answers_total{job="catalog", domain="products", result="found", source="l1"}
        values: 0+15x79 0+0x60
      - series: catalog_cache_answers_total{job="catalog", domain="products", result="found", source="database"}
        values: 0+0x79 15+15x60
      - series: catalog_cache_loaded_keys_total{job="catalog", domain="products"}
        values: 0+0x79 15+15x60
      - series: catalog_cache_answers_total{job="catalog", domain="products", result="absent", source="filter"}
        values: 0+0x79 15+15x60
      - series: catalog_http_responses_total{job="catalog", kind="read", status="200"}
        values: 0+15x140
      - series: catalog_http_responses_total{job="catalog", kind="read", status="503"}
        values: 0+1.5x140
      - series: catalog_http_duration_seconds_bucket{job="catalog", kind="read", le="0.5"}
        values: 0+0x140
      - series: catalog_http_duration_seconds_bucket{job="catalog", kind="read", le="1.0"}
        values: 0+15x140
      - series: catalog_http_duration_seconds_bucket{job="catalog", kind="read", le="+Inf"}
        values: 0+15x140
    promql_expr_test:
      - *quiet
      - {expr: *firing, eval_time: 30m, exp_samples: []}

  - name: A service that has just started meets its first traffic
    interval: 15s
    input_series:
      - series: process_uptime_seconds{job="catalog"}
        values: 0+0x79 0+15x60
      - *stamped
      - series: catalog_cache_answers_total{job="catalog", domain="products", result="found", source="l1"}
        values: 0+15x79 750+750x60
      - series: catalog_cache_answers_total{job="catalog", domain="products", result="found", source="database"}
        values: 0+0x79 750+750x60
      - series: catalog_cache_loaded_keys_total{job="catalog", domain="products"}
        values: 0+0x79 750+750x60
      - series: catalog_cache_answers_total{job="catalog", domain="products", result="absent", source="filter"}
        values: 0+0x79 1500+1500x60
    promql_expr_test:
      - *quiet
      - {expr: *firing, eval_time: 22m, exp_samples: []}
      - {expr: *firing, eval_time: 30m, exp_samples: []}

  - name: One key misses, on two instances
    interval: 15s
    input_series:
      - *stamped
      - series: catalog_cache_hottest_key_miss_rate{job="catalog", domain="products", instance="a"}
        values: 240+0x79 260+0x60
      - series: catalog_cache_hottest_key_miss_rate{job="catalog", domain="products", instance="b"}
        values: 240+0x79 260+0x60
    promql_expr_test:
      - *quiet
      - expr: *firing
        eval_time: 21m
        exp_samples:
          - {labels: '{alertname="HotKeyMissing"}', value: 1}

  - name: Absent keys rise to four times their baseline
    interval: 15s
    input_series:
      - *uptime
      - series: catalog_cache_answers_total{job="catalog", domain="products", result="absent", source="filter"}
        values: 0+750x79 3000+3000x60
    promql_expr_test:
      - *quiet
      - expr: *firing
        eval_time: 23m
        exp_samples:
          - {labels: '{alertname="EmptyResultsRising"}', value: 1}

  - name: Absent keys only double
    interval: 15s
    input_series:
      - *uptime
      - series: catalog_cache_answers_total{job="catalog", domain="products", result="absent", source="filter"}
        values: 0+750x79 1500+1500x60
    promql_expr_test:
      - *quiet
      - {expr: *firing, eval_time: 23m, exp_samples: []}

  - name: Absent keys reach the database
    interval: 15s
    input_series:
      - series: catalog_cache_empty_loads_total{job="catalog", domain="products"}
        values: 0+225x79 600+600x60
    promql_expr_test:
      - *quiet
      - expr: *firing
        eval_time: 22m
        exp_samples:
          - {labels: '{alertname="EmptyLoadsHigh"}', value: 1}

  - name: Refreshes fail
    interval: 15s
    input_series:
      - series: catalog_cache_refreshes_total{job="catalog", domain="products"}
        values: 0+300x140
      - series: catalog_cache_refresh_failures_total{job="catalog", domain="products"}
        values: 0+15x79 150+150x60
    promql_expr_test:
      - *quiet
      - expr: *firing
        eval_time: 24m
        exp_samples:
          - {labels: '{alertname="RefreshesFailing"}', value: 1}

  - name: A filter fills up
    interval: 15s
    input_series:
      - series: catalog_cache_filter_fill{job="catalog", domain="products"}
        values: 0.85+0x79 0.95+0x60
    promql_expr_test:
      - *quiet
      - expr: *firing
        eval_time: 31m
        exp_samples:
          - {labels: '{alertname="FilterFull"}', value: 1}

  - name: A filter is lost
    interval: 15s
    input_series:
      - series: catalog_cache_filter_ready{job="catalog", domain="products"}
        values: 0+0x20 1+0x58 0+0x60
      - series: catalog_cache_defence{job="catalog", domain="products", defence="filter"}
        values: 1+0x140
    promql_expr_test:
      - *quiet
      - expr: *firing
        eval_time: 31m
        exp_samples:
          - {labels: '{alertname="FilterMissing"}', value: 1}

  - name: A filter is turned off
    interval: 15s
    input_series:
      - series: catalog_cache_filter_ready{job="catalog", domain="products"}
        values: 0+0x140
      - series: catalog_cache_defence{job="catalog", domain="products", defence="filter"}
        values: 0+0x140
    promql_expr_test:
      - *quiet
      - {expr: *firing, eval_time: 31m, exp_samples: []}

  - name: A copy differs
    interval: 15s
    input_series:
      - series: catalog_cache_mismatches_total{job="catalog", domain="products"}
        values: 0+0x79 1+0x60
    promql_expr_test:
      - *quiet
      - expr: *firing
        eval_time: 21m
        exp_samples:
          - {labels: '{alertname="CopiesMismatch"}', value: 1}

  - name: An operator pins keys, and then flushes
    interval: 15s
    input_series:
      - series: catalog_admin_changes_total{job="catalog", action="pin"}
        values: 0+1x140
      - series: catalog_admin_changes_total{job="catalog", action="flush"}
        values: 0+0x79 1+0x60
    promql_expr_test:
      - *quiet
      - expr: *firing
        eval_time: 21m
        exp_samples:
          - {labels: '{alertname="CacheChanged"}', value: 1}

  - name: Redis goes away
    interval: 15s
    input_series:
      - series: redis_up{job="redis", instance="a"}
        values: 1+0x79 0+0x60
      - series: catalog_redis_breaker_open{job="catalog"}
        values: 0+0x79 1+0x60
    promql_expr_test:
      - *quiet
      - expr: *firing
        eval_time: 21m
        exp_samples:
          - {labels: '{alertname="RedisDown"}', value: 1}
          - {labels: '{alertname="RedisBreakerOpen"}', value: 1}

  - name: Redis fills up, beside one without a limit
    interval: 15s
    input_series:
      - series: redis_memory_used_bytes{job="redis", instance="a"}
        values: 80+0x79 90+0x60
      - series: redis_memory_max_bytes{job="redis", instance="a"}
        values: 100+0x140
      - series: redis_memory_used_bytes{job="redis", instance="b"}
        values: 90+0x140
      - series: redis_memory_max_bytes{job="redis", instance="b"}
        values: 0+0x140
    promql_expr_test:
      - *quiet
      - expr: *firing
        eval_time: 26m
        exp_samples:
          - {labels: '{alertname="RedisMemoryHigh"}', value: 1}

  - name: Redis evicts
    interval: 15s
    input_series:
      - series: redis_evicted_keys_total{job="redis", instance="a"}
        values: 0+0x79 75+75x60
    promql_expr_test:
      - *quiet
      - expr: *firing
        eval_time: 24m
        exp_samples:
          - {labels: '{alertname="RedisEvicting"}', value: 1}

  - name: One shard goes from twice the others to four times
    interval: 15s
    input_series:
      - series: redis_instance_info{job="redis", instance="a", role="master"}
        values: 1+0x140
      - series: redis_instance_info{job="redis", instance="b", role="master"}
        values: 1+0x140
      - series: redis_instance_info{job="redis", instance="c", role="master"}
        values: 1+0x140
      - series: redis_commands_processed_total{job="redis", instance="a"}
        values: 0+30000x79 60000+60000x60
      - series: redis_commands_processed_total{job="redis", instance="b"}
        values: 0+15000x140
      - series: redis_commands_processed_total{job="redis", instance="c"}
        values: 0+15000x140
    promql_expr_test:
      - *quiet
      - expr: *firing
        eval_time: 24m
        exp_samples:
          - {labels: '{alertname="RedisShardHot"}', value: 1}

  - name: A lone primary is far busier than its replica
    interval: 15s
    input_series:
      - series: redis_instance_info{job="redis", instance="a", role="master"}
        values: 1+0x140
      - series: redis_instance_info{job="redis", instance="b", role="slave"}
        values: 1+0x140
      - series: redis_commands_processed_total{job="redis", instance="a"}
        values: 0+135000x140
      - series: redis_commands_processed_total{job="redis", instance="b"}
        values: 0+150x140
    promql_expr_test:
      - *quiet
      - {expr: *firing, eval_time: 24m, exp_samples: []}

  - name: A command goes from 8 ms to 12 ms
    interval: 15s
    input_series:
      - series: redis_commands_total{job="redis", instance="a", cmd="get"}
        values: 0+1500x79 1500+1500x60
      - series: redis_commands_duration_seconds_total{job="redis", instance="a", cmd="get"}
        values: 0+12x79 18+18x60
    promql_expr_test:
      - *quiet
      - expr: *firing
        eval_time: 24m
        exp_samples:
          - {labels: '{alertname="RedisCommandsSlow"}', value: 1}

  - name: A replica is promoted
    interval: 15s
    input_series:
      - series: redis_instance_info{job="redis", instance="a", role="slave"}
        values: 1+0x79 stale
      - series: redis_instance_info{job="redis", instance="a", role="master"}
        values: _x80 1+0x60
    promql_expr_test:
      - *quiet
      - expr: *firing
        eval_time: 21m
        exp_samples:
          - {labels: '{alertname="RedisFailedOver"}', value: 1}

  - name: An instance takes a minute to start, and later dies
    interval: 15s
    input_series:
      - series: up{job="catalog"}
        values: 1+0x71 0+0x5 1 1 0+0x60
    promql_expr_test:
      - *quiet
      - expr: *firing
        eval_time: 24m
        exp_samples:
          - {labels: '{alertname="InstanceDown"}', value: 1}

  - name: The database goes away
    interval: 15s
    input_series:
      - series: catalog_origin_breaker_open{job="catalog", lane="load"}
        values: 0+0x79 1+0x60
      - series: catalog_sync_lag_seconds{job="catalog"}
        values: 0.2+0x79 5+0x60
    promql_expr_test:
      - *quiet
      - expr: *firing
        eval_time: 21m
        exp_samples:
          - {labels: '{alertname="DatabaseBreakerOpen"}', value: 1}
          - {labels: '{alertname="SyncLagging"}', value: 1}

  - name: Errors go from 0.5% to 5%, among many 404s
    interval: 15s
    input_series:
      - series: catalog_http_responses_total{job="catalog", kind="read", status="404"}
        values: 0+1500x140
      - series: catalog_http_responses_total{job="catalog", kind="read", status="503"}
        values: 0+7.5x79 75+75x60
    promql_expr_test:
      - *quiet
      - expr: *firing
        eval_time: 22m
        exp_samples:
          - {labels: '{alertname="ServerErrors"}', value: 1}

  - name: Slow reads go from 0.5% to 5%
    interval: 15s
    input_series:
      - series: catalog_http_responses_total{job="catalog", kind="read", status="200"}
        values: 0+3000x140
      - series: catalog_http_duration_seconds_bucket{job="catalog", kind="read", le="0.5"}
        values: 0+2985x79 2850+2850x60
      - series: catalog_http_duration_seconds_bucket{job="catalog", kind="read", le="1.0"}
        values: 0+3000x79 3000+3000x60
      - series: catalog_http_duration_seconds_bucket{job="catalog", kind="read", le="+Inf"}
        values: 0+3000x79 3000+3000x60
    promql_expr_test:
      - *quiet
      - expr: *firing
        eval_time: 28m
        exp_samples:
          - {labels: '{alertname="ResponsesSlow"}', value: 1}

  - name: Callers wait for the pool
    interval: 15s
    input_series:
      - series: agroal_awaiting_count{job="catalog", datasource="default"}
        values: 0+0x79 3+0x60
    promql_expr_test:
      - *quiet
      - expr: *firing
        eval_time: 23m
        exp_samples:
          - {labels: '{alertname="PoolWaits"}', value: 1}

  - name: The index breaks once and is rebuilt, then stays broken
    interval: 15s
    input_series:
      - series: catalog_index_state{job="catalog", instance="a", state="broken"}
        values: 0+0x74 1 1 0+0x2 1+0x60
    promql_expr_test:
      - *quiet
      - expr: *firing
        eval_time: 22m
        exp_samples:
          - {labels: '{alertname="IndexBroken"}', value: 1}

  - name: The index takes two minutes over an import, then falls behind for good
    interval: 15s
    input_series:
      - series: catalog_index_lag_seconds{job="catalog", instance="a"}
        values: 0+0x68 15+15x7 0 0 0 15+15x60
    promql_expr_test:
      - *quiet
      - expr: *firing
        eval_time: 24m
        exp_samples:
          - {labels: '{alertname="IndexLagging"}', value: 1}

  - name: The index refuses a list now and then, then 10 a second
    interval: 15s
    input_series:
      - series: catalog_index_refusals_total{job="catalog", reason="busy"}
        values: 0+10x79 940+150x60
    promql_expr_test:
      - *quiet
      - expr: *firing
        eval_time: 24m
        exp_samples:
          - {labels: '{alertname="IndexRefusing"}', value: 1}
