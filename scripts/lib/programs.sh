# shellcheck shell=bash
# Sourced by the scripts. `require PROGRAM...` puts each program on PATH, installing it if the machine lacks it.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
LOCAL=$ROOT/.local

# Where each program comes from. A dash means that there is no such package.
PACKAGES='
program                    conda-forge        apt                        Homebrew
actionlint                 actionlint         -                          actionlint
chromium                   -                  chromium                   chromium
curl                       curl               curl                       curl
docker-compose             docker-compose     -                          docker-compose
kubectl                    kubernetes-client  -                          kubernetes-cli
kvrocks                    kvrocks            -                          -
nginx                      -                  nginx                      nginx
npm                        nodejs             npm                        node
openssl                    openssl            openssl                    openssl
postgres                   postgresql         postgresql                 postgresql@17
prometheus                 -                  prometheus                 prometheus
prometheus-redis-exporter  -                  prometheus-redis-exporter  -
promtool                   -                  prometheus                 prometheus
redis-server               redis-server       redis-server               redis
shellcheck                 shellcheck         shellcheck                 shellcheck
'

say() {
  printf '%s\n' "$*" >&2
}

fail() {
  say "error: $*"
  exit 1
}

has() {
  command -v "$1" >/dev/null
}

require() {
  local program
  for program in "$@"; do
    locate_program "$program" && continue
    install_program "$program"
    locate_program "$program" || fail "$program was installed but cannot be found. Put it on PATH."
  done
}

# Also looks where packages put programs that they keep off PATH.
locate_program() {
  local directory
  has "$1" && return
  for directory in "$LOCAL/programs/$1/bin" /usr/lib/postgresql/*/bin /usr/sbin \
    {/opt/homebrew,/usr/local,/home/linuxbrew/.linuxbrew}/opt/postgresql*/bin; do
    if [[ -x $directory/$1 ]]; then
      export PATH=$directory:$PATH
      return
    fi
  done
  return 1
}

# Puts on PATH every listed program that the machine has, and installs nothing. The tests call it.
locate_all() {
  local program
  while read -r program _; do
    locate_program "$program" || true
  done < <(tail -n +3 <<<"${PACKAGES%?}")
}

install_program() {
  local program=$1 conda forge apt brew sudo=
  read -r _ forge apt brew < <(grep "^$program " <<<"$PACKAGES") || fail "$program is not listed in ${BASH_SOURCE[0]}."
  conda=$(command -v micromamba || command -v conda || true)
  if [[ $conda && $forge != - ]]; then
    say "$program is missing: installing $forge from conda-forge into .local/programs/$program"
    "$conda" create --quiet --yes --prefix "$LOCAL/programs/$program" --override-channels --channel conda-forge "$forge" >&2
  elif has apt-get && [[ $apt != - ]]; then
    say "$program is missing: installing $apt with apt"
    ((EUID == 0)) || sudo=sudo
    $sudo apt-get update -qq >&2
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$apt" >&2
  elif has brew && [[ $brew != - ]]; then
    say "$program is missing: installing $brew with Homebrew"
    brew install "$brew" >&2
  else
    fail "$program is missing, and no package manager here offers it. Put it, or micromamba, on PATH."
  fi
}
