# shellcheck shell=bash
# The service beside its peers. A server stops after its last row, and waits idle until then.

# The least share of the earlier release's rate. Two runs of one jar differ by more than the rest.
NO_SLOWER=0.95

# The least ratio to a peer that makes a trip for each request, where the service shares them.
sharing() {
  echo $((DISTANCE > 0 ? 5 : 2))
}

compare_start() {
  takes_part ours || return 0
  time_start
  # The next start must not find filters and copies waiting in Redis.
  stop ours-unpinned redis
  open_redis
  [[ $NATIVE ]] || return 0
  record_start ours-native
  stop ours-native-unpinned redis
  open_redis
}

# As under scripts/run, an earlier run of this build has archived its classes.
time_start() {
  if [[ ! -s ${JAR%/*}/classes.jsa ]]; then
    start ours-unpinned
    stop ours-unpinned redis
    open_redis
  fi
  record_start ours $((PRODUCTS <= 1000 ? 3000 : PRODUCTS <= 100000 ? 15000 : 90000))
}

# Usage: record_start SERVER [MOST]
record_start() {
  start "$1-unpinned"
  record_figure "Ready after starting, $1" "${READY_MS[$1-unpinned]}" ms "${@:2}"
  record_figure "Resident memory when ready, $1" "$(resident_mb "$1-unpinned")" MB
}

compare_hot() {
  local CHECK=check_products
  race 'Hot products' ours earlier=$NO_SLOWER caffeine=2 caffeine-tuned jetcache=4 limit=0.95 limit-constant
  stop caffeine-tuned limit-constant
}

compare_native() {
  local CHECK=check_products server
  [[ $NATIVE ]] && takes_part ours || return 0
  race 'Hot products, native' ours-native ours
  for server in ours ours-native; do
    record_figure "Resident memory after hot products, $server" "$(resident_mb $server)" MB
  done
  stop ours-native
}

compare_absent() {
  local RESOURCE='/products/{absent}' STATUS=404 QUERY_TARGET='mostQueries: 2' DESCRIBE=describe_absent
  race 'Random absent ids' ours earlier=$NO_SLOWER caffeine jetcache limit=1
  stop caffeine jetcache limit
}

describe_absent() {
  [[ $1 != limit ]] || RESOURCE='/products/{hot}' STATUS=200
}

compare_l2() {
  local CHECK=check_products
  race 'Products from L2' ours-small-l1 earlier-small-l1=$NO_SLOWER redis-cache="$(sharing)"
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
  race "Cold caches, Redis ${1:-up}" ours earlier=$NO_SLOWER panache="$(sharing)"
}

compare_cold_no_redis() {
  stop redis
  compare_cold down
  open_redis
}

# A flush also makes the index compare every row, which is no part of a read.
flush_products() {
  local deadline=$((SECONDS + 120))
  is_release "$1" || return 0
  as_admin "$1" /admin/caches/products/flush --request POST --output /dev/null
  while [[ $(as_admin "$1" '/products?limit=1' --output /dev/null --dump-header -) == *catching-up* ]]; do
    ((SECONDS < deadline)) || fail "the index has not caught up after a flush."
    sleep 0.1
  done
}

compare_written() {
  local CHECK=check_products server
  # At 100 a second, the compilers would be at work on the write path for many minutes.
  for server in ours earlier; do
    takes_part $server || continue
    start $server
    warm_writes $server
  done
  race 'Hot products, 100 written a second' ours+writes ours=0.9 earlier+writes=$NO_SLOWER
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
  local DESCRIBE=describe_reservations PREPARE=note_reserved CHECK=check_reservations METHOD=POST
  race 'Reservations on one product' ours earlier=$NO_SLOWER panache="$(sharing)"
}

compare_checkouts() {
  local DESCRIBE=describe_checkouts PREPARE=note_on_hand CHECK=check_checkouts METHOD=POST FOLLOW_UP='/{created}/confirm'
  race 'Checkouts on one product, two calls each' ours earlier=$NO_SLOWER panache=5
  stop panache
}

describe_reservations() {
  RESOURCE=/reservations STATUS=201 BODY="{\"lines\": [{\"productId\": $HOT_STOCK, \"quantity\": 1}]}"
  HEADERS=('Content-Type: application/json')
  ! is_release "$1" || HEADERS+=("Authorization: Bearer $CATALOG_ADMIN_TOKEN")
}

describe_checkouts() {
  describe_reservations "$1"
  STATUS='200 201'
}

note_on_hand() {
  ON_HAND=$(sql "select on_hand from stock where product_id = $HOT_STOCK")
}

# Every second answer must have sold a unit, but for the holds that were open when the round ended.
check_checkouts() {
  sql "select greatest(0, ($2 - $CONNECTIONS - 1) / 2 - ($ON_HAND - on_hand)) from stock where product_id = $HOT_STOCK"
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
