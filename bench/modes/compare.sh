# shellcheck shell=bash
# The service beside its peers. A server stops after its last row, and waits idle until then.

# The least share of the earlier release's rate. Two runs of one jar differ by more than the rest.
NO_SLOWER=0.95

compare_start() {
  takes_part ours || return 0
  time_start
  # The next start must not find filters and copies waiting in Redis.
  stop ours-unpinned redis
  open_redis
  start ours
  record_figure 'Ready after starting, on one core' "${READY_MS[ours]}" ms
}

time_start() {
  start ours-unpinned "$ALL_CORES"
  record_figure 'Ready after starting, on all cores' "${READY_MS[ours-unpinned]}" ms $((PRODUCTS <= 100000 ? 15000 : 90000))
}

compare_hot() {
  local CHECK=check_products
  race 'Hot products' ours earlier=$NO_SLOWER caffeine=2 caffeine-tuned jetcache=4 limit=0.95
  stop caffeine-tuned limit
}

compare_absent() {
  local RESOURCE='/products/{absent}' STATUS=404 QUERY_TARGET='mostQueries: 2'
  race 'Random absent ids' ours earlier=$NO_SLOWER caffeine=15 jetcache=15
  stop caffeine jetcache
}

compare_l2() {
  local CHECK=check_products
  race 'Products from L2' ours-small-l1 earlier-small-l1=$NO_SLOWER redis-cache=2
  stop ours-small-l1 earlier-small-l1
}

compare_stock() {
  local RESOURCE=/stock/$HOT_STOCK CHECK=check_stock
  race 'A hot stock figure' ours earlier=$NO_SLOWER redis-cache=2
  stop redis-cache
}

# Usage: compare_cold [STATE_OF_REDIS]
compare_cold() {
  local RESOURCE='/products/{any}' PREPARE=flush_products CHECK=check_products QUERY_TARGET='queryShare: 0.2'
  race "Cold caches, Redis ${1:-up}" ours earlier=$NO_SLOWER panache=2
}

compare_cold_no_redis() {
  stop redis
  compare_cold down
  open_redis
}

flush_products() {
  ! is_release "$1" || as_admin "$1" /admin/caches/products/flush --request POST --output /dev/null
}

compare_written() {
  local CHECK=check_products server
  # At 100 a second, the compilers would be at work on the write path for many minutes.
  for server in ours earlier; do
    takes_part $server || continue
    start $server
    warm_writes $server
  done
  race 'Hot products, 100 written a second' ours+writes ours=0.8 earlier+writes=$NO_SLOWER
}

beside_writes() {
  change_prices 100 "$@"
}

# Usage: change_prices PACE SERVER SECONDS. Writes that fall behind their pace flatter the reads, so ours then fail.
change_prices() {
  local PACE=$1 DESCRIBE=describe_price_changes CONNECTIONS=16
  fire "$2" "$3" | jq -c --arg server "$2" --argjson pace "$1" '.server = "(writes to \($server))"
    | if .rate < 0.9 * $pace then .late = 1 | .failures += (if $server == "ours" then 1 else 0 end) else . end'
}

# Usage: describe_price_changes [SERVER]
describe_price_changes() {
  HEADERS=('Content-Type: application/json')
  case ${1:-ours} in
    meilisearch) METHOD=PUT RESOURCE=/indexes/products/documents BODY='[{"id": {hot}, "price": {price}}]' ;;
    opensearch) METHOD=POST RESOURCE='/products/_update/{hot}' BODY='{"doc": {"price": {price}}}' ;;
    panache-cached) METHOD=PATCH RESOURCE='/products/{hot}' BODY='{"price": {price}}' ;;
    *)
      METHOD=PATCH RESOURCE='/products/{hot}' BODY='{"price": {price}}'
      HEADERS=("Authorization: Bearer $CATALOG_ADMIN_TOKEN" 'Content-Type: application/merge-patch+json')
      ;;
  esac
}

compare_reservations() {
  local METHOD=POST RESOURCE=/reservations STATUS=201 PREPARE=note_reserved CHECK=check_reservations
  local BODY="{\"lines\": [{\"productId\": $HOT_STOCK, \"quantity\": 1}]}"
  local HEADERS=('Content-Type: application/json') OUR_HEADERS=("Authorization: Bearer $CATALOG_ADMIN_TOKEN")
  race 'Reservations on one product' ours earlier=$NO_SLOWER panache=2
  stop panache
}

note_reserved() {
  RESERVED=$(sql "select reserved from stock where product_id = $HOT_STOCK")
}

check_reservations() {
  psql_script --set id="$HOT_STOCK" --set answered=$((RESERVED + $2)) --file bench/checks/reservations.sql
}

# Fills L1 with products and profiles. A server that runs out of memory ends, and the run with it.
compare_heap() {
  local RESOURCE HEADERS=("Authorization: Bearer $CATALOG_ADMIN_TOKEN") heap
  takes_part ours || return 0
  start ours
  for RESOURCE in '/products/{any}' '/users/{anyuser}'; do
    fire ours $((2 * ROUND_SECONDS)) | jq -c '{kind: "filling", failures}' >>"$RESULTS"
  done
  heap=$(live_heap_mb ours)
  record_figure 'Live heap after reading products and profiles at random' "$heap" MB "${HEAP%m}"
}
