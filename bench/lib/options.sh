# shellcheck shell=bash
# The command line of scripts/bench.

# Each row is a function in bench/modes, such as compare_hot. They run in this order.
declare -A MODE_ROWS=(
  [compare]='start hot native absent l2 stock cold cold-no-redis written reservations checkouts heap'
  [storefront]='start queries totals mix categories searches import'
  [wide]='reads batches searches changes export import'
  [writes]='one three no-redis'
  [flood]='hot cold writes'
  [bulk]='products stock carts'
  [load]=''
)
declare -A MODE_SERVERS=(
  [compare]='ours earlier caffeine caffeine-tuned jetcache redis-cache panache limit limit-constant'
  [storefront]='ours earlier panache-cached meilisearch opensearch'
)

usage() {
  cat <<TEXT
Usage: scripts/bench [MODE] [OPTION...]

Modes, and their rows:
  compare     reads by key and reservations beside their peers (the default): ${MODE_ROWS[compare]}
  storefront  lists and searches beside their peers: ${MODE_ROWS[storefront]}
  wide        every other endpoint: ${MODE_ROWS[wide]}
  writes      write latency and the delay of plain SQL, by instances: ${MODE_ROWS[writes]}
  flood       other work while searches flood: ${MODE_ROWS[flood]}
  bulk        writes of 10,000 items, and a cart beside them: ${MODE_ROWS[bulk]}
  load        only loads the data, which later runs reuse

Options:
  --rows A,B       only these rows
  --servers A,B    only these servers. In compare: ${MODE_SERVERS[compare]}
                   In storefront: ${MODE_SERVERS[storefront]}
  --earlier X      a git revision, or a quarkus-run.jar, that takes part as the server "earlier"
  --native FILE    a native binary of the service, for the row "native"
  --distance N     milliseconds that each reply of PostgreSQL and Redis takes to reach a measured server (0)
  --products N     products, and as many profiles (1000000; 100000 for storefront, wide, writes and bulk)
  --rounds N       rounds for each server (3; 1 for wide)
  --seconds N      length of a round (3)
  --warm N         longest first warm-up of a server in seconds; later ones get half (24)
  --connections N  open connections (64)
  --calls N        calls for each line that is timed call by call (50)
  --depth N        how many products into a list its deep page lies (20000)
  --jvm 'FLAGS'    more JVM flags for the service, such as -XX:StartFlightRecording=filename=target/ours.jfr
  --jvm-all 'FLAGS'  more JVM flags for every server
  --no-build       use the jars as they are
  --keep-data      reuse the loaded data although a migration has changed
  --data DIR       where the database and the logs live (.local/bench)
  --out DIR        where the report goes (target/bench/MODE-TIME)
TEXT
}

read_options() {
  MODE=compare
  if [[ ${1:--} != -* ]]; then
    MODE=$1
    shift
  fi
  [[ -v MODE_ROWS[$MODE] ]] || fail "there is no mode '$MODE'. See scripts/bench --help."
  ROWS='' SERVERS=${MODE_SERVERS[$MODE]:-} EARLIER='' NATIVE='' DISTANCE=0 PRODUCTS=1000000 ROUNDS=3 ROUND_SECONDS=3 WARM_SECONDS=24 CONNECTIONS=64 CALLS=50 DEPTH=20000
  OUR_FLAGS=() ALL_FLAGS=() BUILD=true KEEP_DATA=false DATA=$LOCAL/bench OUT=target/bench/$MODE-$(date +%H%M%S)
  case $MODE in
    wide) PRODUCTS=100000 ROUNDS=1 ;;
    storefront | writes | bulk) PRODUCTS=100000 ;;
  esac
  while (($#)); do
    case $1 in
      --help | -h) usage && exit ;;
      --no-build) BUILD=false ;;
      --keep-data) KEEP_DATA=true ;;
      *) read_option "$@" && shift ;;
    esac
    shift
  done
  export PRODUCTS HOT_PRODUCTS=$((PRODUCTS < 20000 ? PRODUCTS / 2 : 10000))
}

read_option() {
  (($# > 1)) || fail "$1 is not an option, or lacks its value. See scripts/bench --help."
  case $1 in
    --rows) ROWS=$(names "$1" "$2" "${MODE_ROWS[$MODE]}") || exit ;;
    --servers) SERVERS=$(names "$1" "$2" "${MODE_SERVERS[$MODE]:-ours}") || exit ;;
    --earlier) EARLIER=$2 ;;
    --native) NATIVE=$(realpath -e "$2") || exit ;;
    --distance) DISTANCE=$(at_least 0 "$@") || exit ;;
    --products) PRODUCTS=$(at_least 1000 "$@") || exit ;;
    --rounds) ROUNDS=$(at_least 1 "$@") || exit ;;
    --seconds) ROUND_SECONDS=$(at_least 1 "$@") || exit ;;
    --warm) WARM_SECONDS=$(at_least 0 "$@") || exit ;;
    --connections) CONNECTIONS=$(at_least 1 "$@") || exit ;;
    --calls) CALLS=$(at_least 2 "$@") || exit ;;
    --depth) DEPTH=$(at_least 200 "$@") || exit ;;
    --jvm) read -ra OUR_FLAGS <<<"$2" ;;
    --jvm-all) read -ra ALL_FLAGS <<<"$2" ;;
    --data) DATA=$(realpath -m "$2") ;;
    --out) OUT=$2 ;;
    *) fail "$1 is not an option. See scripts/bench --help." ;;
  esac
}

# Usage: at_least LEAST OPTION VALUE
at_least() {
  if ! [[ $3 =~ ^(0|[1-9][0-9]{0,7})$ ]] || (($3 < $1)); then
    fail "$2 takes a whole number from $1 to 99999999, not '$3'."
  fi
  echo "$3"
}

# Usage: names OPTION VALUE KNOWN
names() {
  local name
  for name in ${2//,/ }; do
    chosen "$name" "$3" || fail "$1 does not know '$name'. Choose from: $3"
  done
  echo "${2//,/ }"
}

# Usage: chosen NAME CHOICE. An empty choice is everything.
chosen() {
  [[ -z $2 || " $2 " == *" $1 "* ]]
}

# Usage: takes_part SERVER. A release's further instances, such as ours-small-l1, take part when it does.
takes_part() {
  case $1 in
    ours*) chosen ours "$SERVERS" ;;
    earlier*) [[ $EARLIER ]] && chosen earlier "$SERVERS" ;;
    *) chosen "$1" "$SERVERS" ;;
  esac
}

# Usage: is_release SERVER. Whether it is the service, now or earlier, and not a peer.
is_release() {
  [[ $1 == ours* || $1 == earlier* ]]
}
