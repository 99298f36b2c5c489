# shellcheck shell=bash
# Lists and searches beside the earlier release, SQL behind a cache, and two search servers.

storefront_start() {
  ! takes_part ours || time_start
}

# Uses the instance that the row before has started, since a second start would build the index again.
storefront_queries() {
  local heap
  takes_part ours || return 0
  start ours-unpinned
  SERVER_CORE=$ALL_CORES LOAD_CORE=$ALL_CORES time_searches ours-unpinned
  heap=$(live_heap_mb ours-unpinned)
  record_figure 'Live heap after these lists' "$heap" MB "${HEAP%m}"
}

# Before any price changes: each peer must count what we count, or it is not doing the same work.
storefront_totals() {
  local category text
  stop ours-unpinned
  takes_part ours || return 0
  for category in clothing home boots; do
    compare_totals describe_visit "products?category=$category&sort=price&inStock=true&collapse=group&facets=brand&limit=24" panache-cached
    compare_totals describe_category_page "$category" meilisearch opensearch
  done
  for text in jacket 'nordic laptop'; do
    compare_totals describe_visit "products?q=${text/ /+}&inStock=true&collapse=group&facets=brand&limit=24" panache-cached
  done
  for text in jacket headphones 'nordic laptop' blanxet 'travel backpuck'; do
    compare_totals describe_search "$text" meilisearch opensearch
  done
}

# Usage: compare_totals DESCRIBE VALUE PEER...
compare_totals() {
  local peer ours theirs
  start ours
  ours=$(totals_of ours "$1" "$2")
  for peer in "${@:3}"; do
    takes_part "$peer" || continue
    start "$peer"
    theirs=$(totals_of "$peer" "$1" "$2")
    jq -nc --arg name "$2" --arg peer "$peer" --argjson ours "$ours" --argjson theirs "$theirs" \
      '{kind: "totals", $name, $peer, $ours, $theirs, failures: (if $ours == $theirs and $ours[0] > 0 then 0 else 1 end)}' >>"$RESULTS"
  done
}

# Usage: totals_of SERVER DESCRIBE VALUE. Prints the total, the items on the page and the count of the commonest brand.
totals_of() {
  local METHOD RESOURCE BODY='' HEADERS request name
  "$2" "$1"
  request=$RESOURCE$'\n'$BODY
  for name in visit category text; do
    request=${request//"{$name}"/"$3"}
  done
  request=${request//'{query}'/"${3// /+}"} request=${request//'{bound}'/150.5} request=${request//'{ceiling}'/10000}
  BODY=${request#*$'\n'}
  ask "$1" "$METHOD" "${request%%$'\n'*}" ${BODY:+--data "$BODY"} | jq -c '
    if .items then [.total, (.items | length), .facets.brand[0].count]
    elif .estimatedTotalHits then [.estimatedTotalHits, (.hits | length), (.facetDistribution.brand // {} | map(.) | max)]
    else [.hits.total.value, (.hits.hits | length), .aggregations.brand.buckets[0].doc_count] end'
}

storefront_mix() {
  local DESCRIBE=describe_visit PREPARE=await_database CHECK=check_list
  stop ours-unpinned
  race 'Storefront mix' ours+prices earlier+prices=25 panache-cached+prices=10
  stop earlier panache-cached
}

storefront_categories() {
  race_engines 'Category pages that never repeat' describe_category_page
}

storefront_searches() {
  race_engines 'Searches that never repeat' describe_search
  stop meilisearch opensearch
}

# Usage: race_engines TITLE DESCRIBE. The search servers also run with no writes at all, which is their best case.
race_engines() {
  local DESCRIBE=$2 CHECK=check_list
  stop ours-unpinned
  race "$1" ours+prices meilisearch+prices=2 opensearch+prices=2 meilisearch opensearch
}

describe_visit() {
  METHOD=GET RESOURCE='/{visit}'
}

describe_category_page() {
  METHOD=POST HEADERS=('Content-Type: application/json')
  case $1 in
    meilisearch)
      RESOURCE=/indexes/products/search
      BODY='{"filter": "categories = {category} AND inStock = true AND price <= {bound}", "sort": ["price:asc"],
        "facets": ["brand", "attributes.colour", "attributes.size"], "limit": 24}'
      ;;
    opensearch)
      RESOURCE=/products/_search
      BODY='{"query": {"bool": {"filter": [{"term": {"categories": "{category}"}}, {"term": {"inStock": true}},
          {"range": {"price": {"lte": {bound}}}}]}},
        "aggs": {"brand": {"terms": {"field": "brand", "size": 100}}, "colour": {"terms": {"field": "attributes.colour"}},
          "size": {"terms": {"field": "attributes.size"}}},
        "sort": ["price"], "size": 24, "track_total_hits": true}'
      ;;
    *)
      METHOD=GET HEADERS=()
      RESOURCE='/products?category={category}&inStock=true&maxPrice={bound}&sort=price&limit=24'
      RESOURCE+='&facets=brand,attributes.colour,attributes.size'
      ;;
  esac
}

# The search servers keep no answers, so only ours need a price bound to be new each time.
describe_search() {
  METHOD=POST HEADERS=('Content-Type: application/json')
  case $1 in
    meilisearch) RESOURCE=/indexes/products/search BODY='{"q": "{text}", "matchingStrategy": "all", "limit": 24}' ;;
    opensearch)
      RESOURCE=/products/_search
      BODY='{"query": {"match": {"words": {"query": "{text}", "operator": "and", "fuzziness": 1, "prefix_length": 1}}},
        "size": 24, "track_total_hits": true}'
      ;;
    *) METHOD=GET HEADERS=() RESOURCE='/products?q={query}&maxPrice={ceiling}&limit=24' ;;
  esac
}

# Usage: beside_prices SERVER SECONDS
beside_prices() {
  change_prices 20 "$@"
  [[ $1 != meilisearch ]] || await_meilisearch
}

# Queries that the last round left behind must not take time from the next.
await_database() {
  local tries=100
  while ((tries--)) && (($(sql "select count(*) from pg_stat_activity where state = 'active' and backend_type = 'client backend'") > 1)); do
    sleep 0.1
  done
}

# Usage: check_list SERVER. After the round's price changes, our list must count what the table holds.
check_list() {
  local total
  [[ $1 == ours ]] || { echo 0 && return; }
  total=$(as_admin ours '/products?inStock=true&maxPrice=500&limit=1' | jq .total)
  psql_script --set total="$total" --file bench/checks/list.sql
}

# With no load to make room for, each release may use both cores, as PostgreSQL does.
storefront_import() {
  local server round file=$DATA/import.csv
  stop ours ours-unpinned earlier panache-cached meilisearch opensearch redis
  open_redis
  psql_script --set rows="$PRODUCTS" --set stock=true --file bench/data/import.sql >"$file"
  PGDATABASE=import
  for server in earlier-unpinned ours-unpinned; do
    takes_part $server || continue
    new_database "$(database_of $server)"
    start $server
    for ((round = 0; round < ROUNDS; round++)); do
      import_once $server "$file"
    done | record_calls "An import of $PRODUCTS products, ${server%-*}"
    stop $server
  done
  jq -sc 'map(select(.kind == "calls" and (.name | startswith("An import")))) | select(length == 2)
    | {kind: "figure", name: "The median import, against the earlier release", value: .[1].median, unit: "ms", most: .[0].median}' \
    "$RESULTS" >"$DATA/import.json"
  cat "$DATA/import.json" >>"$RESULTS"
}

# Usage: import_once SERVER FILE. Prints [status, seconds] for an import into an empty table, and fails the run unless
# ours lists every row as soon as it has answered.
import_once() {
  psql_script --dbname "$(database_of "$1")" --command 'truncate product cascade' --command checkpoint
  sleep 1
  settle
  as_admin "$1" /products/import --header 'Content-Type: text/csv' --request POST --upload-file "$2" --output /dev/null \
    --write-out '[%{response_code}, %{time_total}]'
  [[ $1 != ours* ]] || (($(as_admin "$1" '/products?limit=1' | jq .total) == PRODUCTS)) || fail "the import was answered before its rows were listed."
}
