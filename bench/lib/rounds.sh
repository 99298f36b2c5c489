# shellcheck shell=bash
# Rounds of load from wrk. A row describes its requests by declaring any of these as local variables.

METHOD=GET
# Under /api/v1. bench/load.lua lists the placeholders that it and the body may hold.
RESOURCE='/products/{hot}'
BODY=''
HEADERS=()
# The statuses that count as right.
STATUS=200
# Requests a second, or 0 for as many as the server answers.
PACE=0
# For servers that need requests of their own: DESCRIBE SERVER sets any of the variables above.
DESCRIBE=true
# Commands: PREPARE SERVER runs before a round, and CHECK SERVER REQUESTS prints the number of wrong answers after it.
PREPARE=true
CHECK=''
# What to call next, with the id of each 201 for {created}.
FOLLOW_UP=''
# The targets for queries, as JSON members.
QUERY_TARGET=''

# Usage: resource_of SERVER
resource_of() {
  case $1 in
    panache) echo "${RESOURCE/products/uncached}" ;;
    limit*) echo "${RESOURCE/products/ready}" ;;
    *) echo "$RESOURCE" ;;
  esac
}

# Usage: fire SERVER SECONDS. Prints wrk's figures as JSON.
fire() {
  local METHOD=$METHOD RESOURCE=$RESOURCE BODY=$BODY STATUS=$STATUS HEADERS=("${HEADERS[@]}") header options=()
  "$DESCRIBE" "$1"
  for header in "${HEADERS[@]}"; do
    options+=(--header "$header")
  done
  METHOD=$METHOD RESOURCE=$(base_path "$1")$(resource_of "$1") BODY=$BODY STATUS=$STATUS PACE=$PACE FOLLOW_UP=$FOLLOW_UP SEED=$RANDOM$RANDOM \
    taskset --cpu-list "$LOAD_CORE" wrk --threads 1 --connections "$CONNECTIONS" --duration "$2" --timeout 10 \
    --script bench/load.lua "${options[@]}" "$(api "$1")" | grep '^{' || fail "wrk could not load $1. Its log is in $DATA"
}

# Usage: drive ENTRY SECONDS. The entry "ours+writes" is the server "ours" with beside_writes running too.
drive() {
  local server=${1%+*} beside=''
  if [[ $1 == *+* ]]; then
    "beside_${1#*+}" "$server" "$2" >"$DATA/beside.json" &
    beside=$!
  fi
  fire "$server" "$2"
  [[ -z $beside ]] || wait "$beside"
}

# Usage: warm ENTRY. Loads it until its rate has stopped rising and its compilers rest, and sets WARMTH to what was
# still going on when the time ran out, if anything.
warm() {
  local server=${1%+*} step=2 left=$WARM_SECONDS best=0 rate compilers before after
  [[ ! -v WARMED[$server] ]] || left=$((left / 2))
  WARMED["$server"]=true WARMTH='still warming'
  # Among busy threads on one core the compilers would get a sliver of it, so for now they borrow wrk's.
  compiler_threads "$server" | mapfile -t compilers
  pin_threads "$LOAD_CORE" "${compilers[@]}"
  while ((left > 0)) && [[ $WARMTH ]]; do
    "$PREPARE" "$server"
    before=$(cpu_ms "${compilers[@]}")
    rate=$(drive "$1" $step | jq '.rate | floor')
    after=$(cpu_ms "${compilers[@]}")
    WARMTH=''
    ((after - before <= step * 100)) || WARMTH='still compiling'
    ((rate * 100 <= best * 105)) || WARMTH='still warming'
    best=$((rate > best ? rate : best)) left=$((left - step))
  done
  pin_threads "$SERVER_CORE" "${compilers[@]}"
  say "  $1 warmed to $best/s${WARMTH:+, $WARMTH}"
}

# Usage: measure TITLE ENTRY MEMBERS. Runs one round, and records it with these JSON members.
measure() {
  local server=${2%+*} queries cpu figures wrong=0
  local -x PGDATABASE=$PGDATABASE
  PGDATABASE=$(database_of "$server")
  "$PREPARE" "$server"
  settle
  queries=$(queries_of "$server")
  cpu=$(cpu_ms "${PID[$server]}")
  figures=$(drive "$2" "$ROUND_SECONDS")
  cpu="$(cpu_ms "${PID[$server]}") - $cpu"
  queries="$(queries_of "$server") - $queries"
  # Writes that wrk left unanswered must end before answers are compared with the table.
  [[ $2 != *+* && $METHOD == GET ]] || settle
  [[ -z $CHECK ]] || wrong=$("$CHECK" "$server" "$(jq .requests <<<"$figures")")
  jq -c --arg row "$1" --arg server "$2" \
    ". + {kind: \"round\", \$row, \$server, queries: ($queries), cpuMs: ($cpu), wrong: $wrong, failures: (.failures + $wrong), $3}" \
    <<<"$figures" | tee -a "$RESULTS" | jq -r '"  \(.server): \(.rate | floor)/s, p99 \(.p99) ms, \(.failures) failures"' >&2
  [[ $2 != *+* ]] || jq -c --arg row "$1" '. + {kind: "round", $row}' "$DATA/beside.json" >>"$RESULTS"
}

# Usage: race TITLE SUBJECT [ENTRY[=TARGET]...]. The target is the least ratio of the subject's rate to that entry's.
race() {
  local title=$1 subject=$2 contender entry target entries=() round
  local -A members=()
  shift
  say "$title"
  for contender in "$@"; do
    IFS='=' read -r entry target <<<"$contender"
    takes_part "${entry%+*}" || continue
    start "${entry%+*}"
    warm "$entry"
    entries+=("$entry")
    members[$entry]="subject: \"$subject\", target: ${target:-null}, warmth: \"$WARMTH\", $QUERY_TARGET"
  done
  for ((round = 0; round < ROUNDS; round++)); do
    for entry in "${entries[@]}"; do
      measure "$title" "$entry" "${members[$entry]}"
    done
  done
}

# Usage: check_products SERVER. Compares a sample of the row's products with the table.
check_products() {
  local pool=$PRODUCTS ids
  [[ $RESOURCE != *'{hot}'* ]] || pool=$HOT_PRODUCTS
  [[ $1 != limit-constant ]] || pool=1
  ids=$(sql "select distinct id from (select ceil(random() * $pool)::bigint id from generate_series(1, 20)) sample
             join product using (id) where published order by id")
  compare_with_table "$1" products "$ids"
}

check_stock() {
  compare_with_table "$1" stock "$HOT_STOCK"
}

# Usage: compare_with_table SERVER CHECK IDS
compare_with_table() {
  local resource id urls=() ignored='{}'
  # Release 1.0.0 lacks them.
  [[ $1 != earlier* ]] || ignored='{currentPrice,prices,locations}'
  resource=$(resource_of "$1")
  for id in $3; do
    urls+=("$(api "$1")${resource%/*}/$id")
  done
  psql_script --set ids="$3" --set ignored="$ignored" \
    --set bodies="$(http --fail --fail-early --max-time 10 --write-out '\n' "${urls[@]}")" --file "bench/checks/$2.sql"
}
