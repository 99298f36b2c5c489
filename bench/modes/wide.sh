# shellcheck shell=bash
# Every endpoint that has no peer, on the service alone.

# Usage: read_rate TITLE RESOURCE [HEADER...]
read_rate() {
  local RESOURCE=$2 HEADERS=("${@:3}")
  race "$1" ours
}

wide_reads() {
  local tag group
  start ours
  tag=$(as_admin ours /products/1 --output /dev/null --dump-header - | grep -ioP '^etag: \K\S+')
  group=$(sql 'select group_code from product where id = 5')
  read_rate 'A product' '/products/{hot}'
  STATUS=304 read_rate 'A product, not modified' /products/1 "If-None-Match: $tag"
  read_rate 'A product group' "/product-groups/$group"
  read_rate 'A profile, with a JWT' '/users/{user}' "Authorization: Bearer $JWT"
  read_rate 'Contact details, with a JWT' '/users/{user}/contact' "Authorization: Bearer $JWT"
  read_rate 'A dictionary' /dictionaries/categories
  read_rate 'All dictionaries' /dictionaries
  read_rate 'The stock of a product' '/stock/{hot}'
}

wide_batches() {
  read_rate '50 products' '/products?ids={batch}'
  CHECK=check_stock_batch read_rate 'The stock of 50 products' '/stock?ids={batch}'
  record_figure "50 products' rate over that of their stock" "$(jq -s -L bench/report 'include "figures";
    rows | .[-2][0].rate / .[-1][0].rate' "$RESULTS")" times 1
}

check_stock_batch() {
  local body
  body=$(as_admin "$1" "/stock?ids=$HOT_STOCK,1" | jq -c '.items[0]')
  psql_script --set ids="$HOT_STOCK" --set ignored='{}' --set bodies="$body" --file bench/checks/stock.sql
}

wide_searches() {
  start ours
  time_searches ours
}

# Usage: time_searches SERVER
time_searches() {
  local RESOURCE='/products?{search}' CONNECTIONS=2 searches search cursor skipped slowest
  warm "$1"
  sed 's|^/api/v1||' bench/data/searches.txt | mapfile -t searches
  for search in "${searches[@]}"; do
    each_size "$search" | time_calls "$1" "\`${search#*\?}\`"
    find_deep_page "$1" "$search"
    if [[ $cursor ]]; then
      each_size "$search&cursor=$cursor" | time_calls "$1" "\`${search#*\?}\` after $skipped"
    fi
  done
  slowest=$(jq -s 'map(select(.kind == "calls").p95) | max' "$RESULTS")
  record_figure 'The slowest list, first page or deep, at the 95th percentile' "$slowest" ms 50
}

# Usage: each_size SEARCH. Prints its calls, each for another number of items, so that no kept page answers one.
each_size() {
  local n limit
  [[ $1 =~ limit=([0-9]+) ]]
  limit=${BASH_REMATCH[1]}
  for ((n = 1; n <= CALLS; n++)); do
    echo "GET ${1/limit=$limit/limit=$((limit < 100 ? limit + n % 100 : limit - n % 100))}"
  done
}

# Usage: find_deep_page SERVER SEARCH. Follows the list for $DEPTH products or to its last page, and sets cursor and skipped.
find_deep_page() {
  local walk next
  walk=$(sed -E 's/limit=[0-9]+/limit=200/; s/&facets=[^&]*//' <<<"$2")
  cursor='' skipped=0
  while ((skipped < DEPTH)); do
    next=$(as_admin "$1" "$walk${cursor:+&cursor=$cursor}" | grep -oP '"next":"\K[^"]+') || break
    cursor=$next skipped=$((skipped + 200))
  done
}

# Usage: time_each METHOD PATH [BODY]
time_each() {
  numbered "$CALLS" "$*" | time_calls ours "\`$1 $2\`"
}

# Usage: time_for_rows METHOD PATH QUERY [BODY]. Calls once for each value that the query gives for {id}.
time_for_rows() {
  local id
  for id in $(sql "$3 limit $CALLS"); do
    echo "$1 ${2/'{id}'/$id} ${4:-}"
  done | time_calls ours "\`$1 $2\`"
}

wide_changes() {
  local created="select id from product where sku like 'BENCH-%'" held="select id from reservation where status = 'HELD'"
  local hold="{\"lines\": [{\"productId\": $HOT_STOCK, \"quantity\": 1}]}" view cursor
  start ours
  warm_writes ours
  cursor=$(as_admin ours /changes | jq -r '.next | @uri')
  time_each POST /products '{"sku": "BENCH-{n}", "name": "Lamp {n}", "price": 9.95, "currency": "EUR"}'
  time_for_rows PATCH '/products/{id}' "$created" '{"price": 8.95}'
  sql "select format('PUT /products/%s %s', id, json_build_object('sku', sku, 'name', 'Lantern', 'price', 7, 'currency', 'EUR'))
       from product where id in ($created)" | time_calls ours "\`PUT /products/{id}\`"
  time_for_rows PATCH '/products/{id}' "$created" '{"sale": {"price": 5}, "prices": {"GBP": {"price": 6}}}'
  time_for_rows PUT '/stock/{id}' "$created" '{"onHand": 50}'
  time_for_rows POST '/stock/{id}/adjustments' "$created" '{"delta": 5, "reason": "delivery"}'
  time_each PUT '/dictionaries/locations/entries/shop-{n}' '{"label": "Shop {n}"}'
  time_for_rows POST '/stock/{id}/transfers' "$created" '{"from": "default", "to": "shop-1", "quantity": 5}'
  time_for_rows GET '/stock/{id}/movements' "$created"
  time_each GET '/products?currency=GBP&sort=price&limit={n}'
  time_each GET '/products?inStock=true&location=shop-1&limit={n}'
  time_for_rows DELETE '/products/{id}' "$created"

  numbered $((2 * CALLS)) "POST /reservations $hold" | time_calls ours "\`POST /reservations\`"
  time_for_rows GET '/reservations/{id}' "$held"
  time_for_rows POST '/reservations/{id}/extend' "$held" '{"ttlSeconds": 1800}'
  time_for_rows PUT '/reservations/{id}/lines' "$held" "${hold/1\}/2\}}"
  time_each GET "/reservations?productId=$HOT_STOCK"
  time_for_rows POST '/reservations/{id}/confirm' "$held"
  time_for_rows POST '/reservations/{id}/returns' "${held/HELD/CONFIRMED}" "$hold"
  time_for_rows POST '/reservations/{id}/release' "$held"

  time_each PUT '/users/new-{n}' '{"displayName": "Shopper"}'
  time_each PATCH '/users/new-{n}' '{"locale": "en-GB"}'
  time_each PUT '/users/new-{n}/contact' '{"email": "new-{n}@shop.example"}'
  time_each DELETE '/users/new-{n}'
  time_each PUT '/dictionaries/colours/entries/colour-{n}' '{"label": "Colour {n}"}'
  time_each DELETE '/dictionaries/colours/entries/colour-{n}'
  numbered "$CALLS" "GET /changes?after=$cursor" | time_calls ours "\`GET /changes\`"

  time_each GET '/admin/caches/products/keys/{n}'
  time_each DELETE '/admin/caches/products/keys/{n}'
  for view in overview caches caches/products/hot-keys caches/products/big-keys clients diagnosis checklist audit; do
    time_each GET "/admin/$view"
  done
}

wide_export() {
  start ours
  { as_admin ours /products/export --output /dev/null --write-out '[%{response_code}, %{time_total}]' || true; } |
    record_calls "\`GET /products/export\`"
}

wide_import() {
  stop ours redis
  open_redis
  PGDATABASE=import
  new_database import
  start ours
  say "Importing $PRODUCTS products"
  no_proxy='*' bench/import.sh "http://127.0.0.1:${PORT[ours]}" "$CATALOG_ADMIN_TOKEN" "$PGDATABASE" "$PRODUCTS" |
    jq -Rsc '{kind: "text", text: .}' >>"$RESULTS"
}
