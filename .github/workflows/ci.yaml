name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    name: Tests (${{ matrix.name }})
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: all
            arguments: ''
          - name: API, on the native binary
            arguments: >-
              -Dquick -Dquarkus.native.enabled -Dquarkus.native.container-build
              -Dtest=ArchitectureTest -Dit.test=*ApiIT
          - name: filters, on Redis 8
            redis: redis:8
            arguments: &filters -Dquick -Dtest=RedisBloomFilterTest -Dit.test=SharedFilterIT -Dbloom.url=redis://127.0.0.1:6379
          - name: filters, on Redis Stack
            redis: redis/redis-stack-server:latest
            arguments: *filters
    services:
      # Without an image, no container starts.
      redis:
        image: ${{ matrix.redis }}
        ports: ['6379:6379']
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - run: xargs scripts/test <<<"$ARGUMENTS"
        env:
          ARGUMENTS: ${{ matrix.arguments }}

  image:
    name: Image (${{ matrix.target }})
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        target: [jvm, native]
    env:
      IMAGE_TARGET: ${{ matrix.target }}
      API: http://127.0.0.1:8080/api/v1
    steps:
      - uses: actions/checkout@v5
      - name: Build and start compose.yaml
        run: |
          scripts/secrets | tee .env >>"$GITHUB_ENV"
          docker compose build catalog-1
          docker compose up --build --wait
      - name: Load the demo shop and read it
        run: |
          scripts/demo/load "$API"
          curl --fail-with-body "$API/products/1"
          curl --fail-with-body "$API/products?q=merino" | jq --exit-status '.items | length > 0'
      - name: Check that both instances use the filter in Redis, and that Grafana has its dashboards
        run: |
          for _ in {1..60}; do
            curl --silent --get http://127.0.0.1:9090/api/v1/query \
              --data-urlencode 'query=sum(catalog_cache_shared_filter_ready{domain="products"}) == 2' >answer.json
            jq --exit-status '.data.result[0]' answer.json && break
            sleep 2
          done
          jq --exit-status '.data.result[0]' answer.json
          curl --fail --retry 8 --retry-all-errors --user "admin:$GRAFANA_PASSWORD" \
            'http://127.0.0.1:3000/api/search?type=dash-db' | jq --exit-status '.[0]'
      - if: failure()
        run: docker compose logs
