# Two instances behind nginx, with their servers and monitoring. See docs/deployment.md.
name: catalog

x-restricted: &restricted
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  tmpfs: [/tmp]
  restart: unless-stopped

x-catalog: &catalog
  <<: *restricted
  build:
    context: .
    target: ${IMAGE_TARGET:-jvm}
  mem_limit: 768m
  # Netty unpacks its epoll library here. What is in it counts towards mem_limit.
  # The product index lives here too. Beyond 500,000 products, raise both limits.
  tmpfs: ["/tmp:exec,size=192m"]
  stop_grace_period: 30s
  environment:
    CATALOG_ADMIN_TOKEN: ${CATALOG_ADMIN_TOKEN:?write the output of scripts/secrets to .env}
    CATALOG_HTTP_TRUSTED_PROXIES: 172.29.80.10
    CATALOG_REDIS_USER: catalog
    QUARKUS_DATASOURCE_JDBC_URL: jdbc:postgresql://postgres:5432/catalog
    QUARKUS_DATASOURCE_USERNAME: catalog
    QUARKUS_DATASOURCE_PASSWORD: ${POSTGRES_PASSWORD:?}
    QUARKUS_REDIS_HOSTS: redis://redis:6379
    QUARKUS_REDIS_PASSWORD: ${REDIS_PASSWORD:?}
  healthcheck:
    # The native image has no curl.
    test:
      - CMD
      - bash
      - -c
      - exec 3<>/dev/tcp/127.0.0.1/9000 && printf 'GET /q/health/ready HTTP/1.0\r\n\r\n' >&3 && [[ $$(head -n 1 <&3) == *200* ]]
    interval: 2s
    start_period: 5m
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  nginx:
    <<: *restricted
    image: nginxinc/nginx-unprivileged:1.28-alpine
    ports: [127.0.0.1:8080:8080]
    volumes:
      - ./nginx/nginx.conf:/etc/nginx/nginx.conf:ro
      - ./nginx/edge-cache-${EDGE_CACHE:-off}.conf:/etc/nginx/edge-cache.conf:ro
    networks:
      default:
        ipv4_address: 172.29.80.10
    depends_on:
      catalog-1:
        condition: service_healthy
      catalog-2:
        condition: service_healthy

  # nginx resolves names only when it starts, so each instance keeps its address.
  catalog-1:
    <<: *catalog
    networks:
      default:
        ipv4_address: 172.29.80.11

  catalog-2:
    <<: *catalog
    networks:
      default:
        ipv4_address: 172.29.80.12

  postgres:
    <<: *restricted
    image: postgres:17
    user: postgres
    environment:
      POSTGRES_USER: catalog
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    tmpfs: [/tmp, /var/run/postgresql:mode=1777]
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=catalog]
      interval: 2s
      start_period: 1m

  redis:
    <<: *restricted
    image: redis:8
    user: redis
    entrypoint: [sh, /etc/redis/start]
    environment:
      REDIS_PASSWORD: ${REDIS_PASSWORD:?}
      REDIS_ADMIN_PASSWORD: ${REDIS_ADMIN_PASSWORD:?}
    volumes: [./redis:/etc/redis:ro]

  redis-exporter:
    <<: *restricted
    image: oliver006/redis_exporter:v1.77.0
    environment:
      REDIS_ADDR: redis://redis:6379
      REDIS_PASSWORD: ${REDIS_ADMIN_PASSWORD:?}

  prometheus:
    <<: *restricted
    image: prom/prometheus:v3.5.0
    command: [--config.file=/etc/prometheus/prometheus.yaml, --storage.tsdb.path=/prometheus]
    ports: [127.0.0.1:9090:9090]
    volumes:
      - ./grafana/prometheus.yaml:/etc/prometheus/prometheus.yaml:ro
      - ./grafana/alerts.yaml:/etc/prometheus/alerts.yaml:ro
      - prometheus:/prometheus

  grafana:
    <<: *restricted
    image: grafana/grafana:12.2.0
    ports: [127.0.0.1:3000:3000]
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?}
    volumes:
      - ./grafana/provisioning:/etc/grafana/provisioning:ro
      - ./grafana/dashboards:/var/lib/grafana/dashboards:ro
      - grafana:/var/lib/grafana

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.80.0/24
          ip_range: 172.29.80.128/25

volumes:
  postgres:
  prometheus:
  grafana:
