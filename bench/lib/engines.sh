# shellcheck shell=bash
# The search servers, on loopback. Each one's index is filled once and kept, and a run works on a fresh copy.

ENGINES=bench/peers/engines

is_engine() {
  [[ $1 == meilisearch || $1 == opensearch ]]
}

# Usage: start_engine NAME
start_engine() {
  local name=$1 home=$DATA/$1 recipe kept
  require "$name"
  recipe=$(cat bench/data/products.sql "$ENGINES"/{documents.sql,"$name.json"} | cksum)
  kept=$DATA/indexes/$name-$PRODUCTS-${recipe% *}
  rm -rf "$home"
  mkdir -p "$home" "$DATA/indexes"
  if [[ ! -d $kept ]]; then
    say "Filling $name with $PRODUCTS products, for this run and later ones"
    launch_engine "$name" "$ALL_CORES"
    psql_script --dbname "${TEMPLATE[ours]}" --set FETCH_COUNT=10000 --file $ENGINES/documents.sql | "fill_$name"
    stop "$name"
    rm -rf "${kept%-*}"-*
    mv "$home/data" "$kept"
  fi
  cp -a --sparse=always "$kept" "$home/data"
  say "Starting $name"
  launch_engine "$name" "$SERVER_CORE"
  [[ $name != opensearch ]] || await "$name" ask opensearch GET '/products/_count'
  record_note "$name $(engine_version "$name")"
}

# Usage: launch_engine NAME CORES
launch_engine() {
  free_port ENGINE_PORT
  PORT[$1]=${ENGINE_PORT:?}
  "launch_$1" "$2" "$DATA/$1"
  PID[$1]=$!
  await "$1" engine_version "$1"
}

# Usage: ask SERVER METHOD PATH [CURL_OPTION...]
ask() {
  http --fail-with-body --request "$2" --header 'Content-Type: application/json' "$(api "$1")$3" "${@:4}"
}

engine_version() {
  case $1 in
    meilisearch) ask "$1" GET /version | jq -er .pkgVersion ;;
    opensearch) ask "$1" GET / | jq -er .version.number ;;
  esac
}

# Usage: launch_meilisearch CORES HOME
launch_meilisearch() {
  launch meilisearch TERM taskset --cpu-list "$1" meilisearch --no-analytics --http-addr "127.0.0.1:$ENGINE_PORT" \
    --db-path "$2/data" --dump-dir "$2/dumps" --log-level WARN --http-payload-size-limit 4GB
}

fill_meilisearch() {
  ask meilisearch POST /indexes --data '{"uid": "products", "primaryKey": "id"}' >/dev/null
  ask meilisearch PATCH /indexes/products/settings --data "@$ENGINES/meilisearch.json" >/dev/null
  http --fail --header 'Content-Type: application/x-ndjson' --data-binary @- "$(api meilisearch)/indexes/products/documents" >/dev/null
  await_meilisearch
}

# It answers a write at once, and applies it later.
await_meilisearch() {
  until ask meilisearch GET '/tasks?statuses=enqueued,processing&limit=1' | jq -e '.results == []' >/dev/null; do
    kill -0 "${PID[meilisearch]}" || fail "meilisearch has stopped. Its log is in $DATA"
    sleep 0.2
  done
  ask meilisearch GET '/tasks?statuses=failed&limit=1' | jq -e '.results == []' >/dev/null || fail "meilisearch refused a write."
}

# Usage: launch_opensearch CORES HOME. It keeps its own JVM options, with a heap of 1 GB, but writes its data and logs under HOME.
launch_opensearch() {
  local program installed
  program=$(command -v opensearch)
  installed=$(dirname "$(realpath "$program")")/..
  mkdir -p "$2"/{config,logs,tmp}
  # It insists on this folder, which conda-forge's package lacks.
  mkdir -p "$installed/plugins"
  cp "$installed/config/log4j2.properties" "$2/config"
  grep -v 'logs/\|HeapDump' "$installed/config/jvm.options" >"$2/config/jvm.options"
  free_port TRANSPORT_PORT
  cat >"$2/config/opensearch.yml" <<YAML
discovery.type: single-node
network.host: 127.0.0.1
http.port: $ENGINE_PORT
transport.port: ${TRANSPORT_PORT:?}
path.data: $2/data
path.logs: $2/logs
cluster.routing.allocation.disk.threshold_enabled: false
YAML
  # conda-forge installs the newer Java that it needs beside it.
  [[ ! -d ${program%/bin/*}/lib/jvm ]] || export OPENSEARCH_JAVA_HOME=${program%/bin/*}/lib/jvm
  launch opensearch TERM env OPENSEARCH_PATH_CONF="$2/config" OPENSEARCH_TMPDIR="$2/tmp" taskset --cpu-list "$1" \
    "$ROOT/scripts/lib/unprivileged" "$2" "$program"
}

fill_opensearch() {
  local part
  ask opensearch PUT /products --data "@$ENGINES/opensearch.json" >/dev/null
  jq -c '{index: {_id: .id | tostring}}, .' | split --lines 20000 - "$DATA/opensearch/part-"
  for part in "$DATA"/opensearch/part-*; do
    ask opensearch POST '/products/_bulk?filter_path=errors' --data-binary "@$part" | jq -e '.errors | not' >/dev/null ||
      fail "opensearch refused a product."
  done
  ask opensearch POST /products/_refresh >/dev/null
  ask opensearch POST '/products/_forcemerge?max_num_segments=1' >/dev/null
}
