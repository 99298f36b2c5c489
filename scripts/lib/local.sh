# shellcheck shell=bash
# Sourced after programs.sh: the ports, data and admin token that scripts/run and scripts/dev share.

DATA=$LOCAL/run
source scripts/lib/servers.sh

claim_port QUARKUS_HTTP_PORT 8080
claim_port QUARKUS_MANAGEMENT_PORT 9000
claim_port POSTGRES_PORT 15432
claim_port REDIS_PORT 16379
require postgres redis-server curl

mkdir -p "$DATA"
# A browser's history keeps the link that signs in, so its token must not work beyond this run.
rm -f "$DATA/admin-token"
export CATALOG_ADMIN_TOKEN=${CATALOG_ADMIN_TOKEN:-$(secret admin-token)}
export QUARKUS_HTTP_HOST=127.0.0.1 QUARKUS_MANAGEMENT_HOST=127.0.0.1 QUARKUS_LOG_CONSOLE_JSON_ENABLED=false
ORIGIN=http://127.0.0.1:${QUARKUS_HTTP_PORT:?}
API=$ORIGIN/api/v1

load_demo_once() {
  [[ ! -e $DATA/demo-loaded ]] || return 0
  say "Loading the demo data"
  scripts/demo/load "$API"
  touch "$DATA/demo-loaded"
}
