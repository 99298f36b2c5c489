# shellcheck shell=bash
# Every measurement is a line of JSON in results.jsonl. The report and the chart are made from that file alone.

open_results() {
  mkdir -p "$OUT"
  RESULTS=$OUT/results.jsonl
  jq -nc --arg text "$(describe_run)" '{kind: "run", $text}' >"$RESULTS"
  trap close_results EXIT
}

describe_run() {
  printf '%s; ' "$PRODUCTS products and profiles" "$ROUNDS rounds of $ROUND_SECONDS s" "$CONNECTIONS connections" \
    "$(nproc) cores of $(lscpu | sed -n 's/^Model name: *//p')" "$("${JAVA_BIN}java" --version | sed -n 1p)" \
    "heap $HEAP" "PostgreSQL $(sql 'show server_version' | cut -d' ' -f1)"
  echo "Redis $(redis-server --version | grep -oP ' v=\K\S+')${ALL_FLAGS[*]:+; ${ALL_FLAGS[*]}}${OUR_FLAGS[*]:+; ours with ${OUR_FLAGS[*]}}${EARLIER:+; earlier is $EARLIER}; both $DISTANCE ms away."
}

# Usage: record_figure LABEL VALUE UNIT [MOST]
record_figure() {
  say "$1: $2 $3"
  jq -nc --arg name "$1" --argjson value "$2" --arg unit "$3" --argjson most "${4:-null}" \
    '{kind: "figure", $name, $value, $unit, $most}' >>"$RESULTS"
}

record_note() {
  jq -nc --arg text "$1" '{kind: "note", $text}' >>"$RESULTS"
}

# Also reports a run that was cut short. A wrong or refused answer fails the run; a missed target does not.
close_results() {
  local status=$?
  stop_servers
  jq -rs -L bench/report -f bench/report/tables.jq "$RESULTS" | tee "$OUT/report.md"
  [[ $MODE != compare && $MODE != storefront ]] || jq -rs -L bench/report -f bench/report/chart.jq "$RESULTS" >"$OUT/chart.svg"
  say "Saved in $OUT after $SECONDS s."
  ((status == 0)) || fail "the run was cut short. The servers' logs are in $DATA"
  jq -se 'all(.[]; (.failures // 0) == 0)' "$RESULTS" >/dev/null || fail "some answers were wrong or refused."
}
