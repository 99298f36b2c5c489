# shellcheck shell=bash
# What coherence costs a writer, and how soon plain SQL is seen. All instances share the server's core.

writes_one() {
  time_writes 'one instance' ours
}

writes_three() {
  time_writes 'three instances' ours ours-2 ours-3
}

writes_no_redis() {
  stop redis
  time_writes 'three instances, Redis down' ours ours-2 ours-3
  record_figure 'The median write, Redis down' "$(jq -s 'map(select(.kind == "calls")) | last.median' "$RESULTS")" ms 25
}

# Usage: warm_writes SERVER
warm_writes() {
  local METHOD RESOURCE BODY HEADERS CONNECTIONS=8
  describe_price_changes
  warm "$1"
}

# Usage: time_writes LABEL SERVER...
time_writes() {
  local label=$1 server trial longest=0 delay
  shift
  for server in "$@"; do
    start "$server"
  done
  for server in "$@"; do
    warm_writes "$server"
  done
  settle
  numbered "$CALLS" 'PATCH /products/1 {"price": {n}.25}' | time_calls "$1" "A write, $label"
  for ((trial = 1; trial <= CALLS; trial++)); do
    delay=$(time_plain_sql "$label $trial" "$@")
    longest=$((delay > longest ? delay : longest))
  done
  record_figure "Longest until plain SQL is seen, $label" "$longest" ms 1000
}

# Usage: time_plain_sql NAME SERVER... Renames a cached product, and prints the milliseconds until all show the name.
time_plain_sql() {
  local name=$1 server urls=() written
  shift
  for server in "$@"; do
    urls+=("$(api "$server")/products/2")
  done
  http --fail "${urls[@]}" >/dev/null
  written=$(sql "update product set name = '$name' where id = 2 returning floor(extract(epoch from clock_timestamp()) * 1000)")
  until (($(http --write-out '\n' "${urls[@]}" | grep -cF "\"$name\"") == $#)); do
    (($(milliseconds) - written < 10000)) || fail "a change by plain SQL was not seen within 10 s."
    sleep 0.01
  done
  echo $(($(milliseconds) - written))
}
