# Turns results.jsonl into Markdown.
include "figures";

def line: "| " + join(" | ") + " |";
def table($heads): select(length > 0) | "", ($heads | line), ($heads | map("---") | line), (.[] | line);
def verdict($what; $met): "\($what) \(if $met then "met" else "**missed**" end)";

def verdicts($ours):
  (select(.target and $ours)
    | verdict("\(.target)×"; $ours.rate >= .target * .rate and $ours.failures == 0),
      (select(.server | test("^(ours|earlier|limit)") | not) | verdict("p99"; $ours.p99 <= .p99)),
      (select(.queryShare and .server != "earlier") | verdict("\(.queryShare)× the queries"; $ours.queries <= .queryShare * .queries))),
  (select(.mostQueries and .server == .subject) | verdict("\(.mostQueries) queries"; .queries <= .mostQueries));

def notes:
  (select(.bad > 0) | "**\(.bad) unexpected statuses**"),
  (select(.lost > 0) | "**\(.lost) unanswered**"),
  (select(.wrong > 0) | "**\(.wrong) wrong answers**"),
  (select(.late > 0) | "**behind their pace**"),
  (.warmth | strings | select(. != "")),
  (select(.wrkBusy >= 0.95) | "wrk at its limit"),
  (select(.refusedShare > 0) | "\(.refusedShare * 100 | shown)% refused");

def rate_lines:
  (map(select(.server == .subject)) | first) as $ours
  | to_entries[] | .key as $place | .value
  | [if $place == 0 then .row else "" end, .server, (.rate | shown), "\(.slowest | shown)–\(.fastest | shown)",
     (.p99, .queries, .cpu | shown),
     (if $ours and .subject and .server != .subject and .rate > 0 then $ours.rate / .rate | shown else "" end),
     ([verdicts($ours)] | join(", ")), ([notes] | join(", "))];

def of($kind): .[] | select(.kind == $kind);

(of("run") | .text),
([of("note").text] | select(length > 0) | "Beside " + join(" and ") + "."),
([rows[] | rate_lines]
  | table(["Work", "Server", "Requests/s", "Spread", "p99, ms", "Queries per 1,000", "CPU, µs", "Ratio", "Target", "Notes"])),
([of("calls") | [.name, (.calls, .median, .p95, .longest | shown),
                 (if .failures > 0 then "**\(.failures) failures** \(.statuses)" else "" end)]]
  | table(["Call", "Calls", "Median, ms", "p95, ms", "Longest, ms", "Notes"])),
([of("figure") | [.name, "\(.value | shown) \(.unit)",
                  (if .most then verdict("\(.most | shown) \(.unit)"; .value <= .most) else "" end)]]
  | table(["Figure", "Measured", "Target"])),
([of("totals")] | select(length > 0)
  | "", "The peers gave our totals in \(map(select(.failures == 0)) | length) of \(length) comparisons.",
    (.[] | select(.failures > 0) | "- **\(.peer) gave \(.theirs) for `\(.name)`, and ours \(.ours)**")),
(of("filling") | select(.failures > 0) | "", "**\(.failures) failures** while filling the heap."),
(of("text") | "", "```" + .text + "```")
