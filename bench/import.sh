#!/usr/bin/env bash
# Times an import of N new products against COPY of the same file into the same indexed table.
# It empties the product table before each, so it only runs on a database that has no products.
set -euo pipefail

if [ $# -lt 3 ]; then
    echo "usage: $0 SERVICE_URL TOKEN DATABASE_URL [ROWS]" >&2
    echo "   as: $0 http://localhost:8080 \"\$CATALOG_ADMIN_TOKEN\" postgresql://user:password@localhost/catalog 1000000" >&2
    exit 2
fi
service=$1 token=$2 database=$3 rows=${4:-100000}
columns=sku,name,price,currency,description,brand,group_code,attributes,tags

sql() { psql "$database" --no-psqlrc --quiet --tuples-only --no-align --set ON_ERROR_STOP=1 "$@"; }
api() { curl --silent --show-error --fail-with-body --header "Authorization: Bearer $token" "$@"; }
now() { sql --command 'select extract(epoch from clock_timestamp())'; }
empty() { sql --command 'set client_min_messages = warning' --command 'truncate product cascade'; }
import() { api --header 'Content-Type: text/csv' --request POST --upload-file "$1" "$service/api/v1/products/import"; }

# Prints the seconds that a command takes. The command's own output goes to stderr.
seconds() {
    local start
    start=$(now)
    "$@" >&2 || return
    sql --command "select round($(now) - $start, 1)"
}

if [ "$(sql --command 'select exists (select from product)')" != f ]; then
    echo "The database has products, which this benchmark would delete. Give it an empty one." >&2
    exit 1
fi
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

sql --set rows="$rows" --set stock=false --file "$(dirname "$0")/data/import.sql" > "$work/copy.csv"
sql --set rows="$rows" --set stock=true --file "$(dirname "$0")/data/import.sql" > "$work/import.csv"

empty
copy=$(seconds sql --command "\\copy product ($columns) from '$work/copy.csv' (format csv, header)")
empty
first=$(seconds import "$work/import.csv")
exported=$(seconds api --output "$work/export.csv" "$service/api/v1/products/export")
again=$(seconds import "$work/export.csv")
empty

printf '\n%s rows\n' "$rows"
printf '%-22s %7s s\n' COPY "$copy" import "$first" export "$exported" 'import of the export' "$again"
printf '%-22s %7s\n' 'import / COPY' "$(sql --command "select round($first / nullif($copy, 0), 2)")"
