# shellcheck shell=bash
# Bulk writes of 10,000 items with an Idempotency-Key, and what they cost a cart. In an item's fields, {n} is the round.

BULK_ITEMS=10000
BULK_TARGET_MS=3000

bulk_products() {
  start ours
  time_bulk '10,000 new products' products "'sku', 'NEW-{n}-' || id, 'name', name, 'price', price, 'currency', currency,
    'description', description, 'category', category, 'brand', brand, 'attributes', attributes, 'tags', tags"
  time_bulk '10,000 prices' products "'sku', sku, 'price', price + 1"
  time_bulk '10,000 prices that are unchanged' products "'sku', sku, 'price', price"
}

bulk_stock() {
  start ours
  time_bulk '10,000 stock counts' stock "'sku', sku, 'onHand', 1000000 + {n}"
  time_bulk '10,000 adjustments, each with its own reason' stock "'sku', sku, 'delta', 1, 'reason', 'Delivery ' || id"
  PREPARE=forget_stock time_bulk '10,000 products stocked for the first time' stock "'sku', sku, 'onHand', 1000000"
}

# The reserved product is among those that the bulk write counts.
bulk_carts() {
  local round writer hold="POST /reservations {\"lines\": [{\"productId\": $HOT_STOCK, \"quantity\": 1}]}"
  start ours
  numbered $((20 * CALLS)) "$hold" | time_calls ours 'A reservation, alone'
  for ((round = 1; round <= ROUNDS; round++)); do
    bulk_body "'sku', sku, 'onHand', 2000000 + $round"
    send_bulk stock >/dev/null &
    writer=$!
    numbered $((4 * CALLS)) "$hold" | time_calls ours "A reservation, beside 10,000 stock counts, round $round"
    wait "$writer"
  done
}

forget_stock() {
  sql "delete from stock where product_id <= $BULK_ITEMS and reserved = 0"
}

# Usage: time_bulk LABEL products|stock FIELDS. The first call of a kind also pays for compiling its code.
time_bulk() {
  local round took longest=0
  for ((round = 0; round <= ROUNDS; round++)); do
    "$PREPARE"
    bulk_body "${3//'{n}'/$round}"
    settle
    took=$(send_bulk "$2")
    if ((round == 0)); then
      record_figure "$1, the first call" "$took" ms
    else
      longest=$((took > longest ? took : longest))
    fi
  done
  record_figure "$1, the longest of $ROUNDS more" "$longest" ms $BULK_TARGET_MS
}

# Usage: bulk_body FIELDS. They are arguments of json_build_object, over a row of product.
bulk_body() {
  ((PRODUCTS >= BULK_ITEMS)) || fail "this mode needs at least $BULK_ITEMS products."
  sql "select json_build_object('items', json_agg(json_build_object($1) order by random()))
       from product where id <= $BULK_ITEMS" >"$DATA/bulk.json"
}

# Usage: send_bulk products|stock. Prints the milliseconds, and fails unless every item was applied.
send_bulk() {
  local seconds
  seconds=$(as_admin ours "/$1/bulk" --header 'Content-Type: application/json' --header "Idempotency-Key: $EPOCHREALTIME" \
    --data-binary "@$DATA/bulk.json" --output "$DATA/bulk-answer.json" --write-out '%{time_total}')
  jq -e "[.items[] | select(.status < 300)] | length == $BULK_ITEMS" "$DATA/bulk-answer.json" >/dev/null ||
    fail "some items were refused. See $DATA/bulk-answer.json"
  jq -n "$seconds * 1000 | round"
}
