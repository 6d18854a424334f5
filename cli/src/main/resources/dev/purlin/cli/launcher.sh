#!/bin/sh
# Starts Purlin's @NAME@ plugin, wherever Purlin is installed. `purlin use` wrote this file; commit it.
set -eu

folder=$(CDPATH='' cd "$(dirname "$0")/../.." && pwd)
export PURLIN_VERSION_FILE="$folder/.purlin/version"

find_purlin() {
  if [ -n "${PURLIN_HOME:-}" ]; then
    purlin=$PURLIN_HOME/bin/purlin
    return
  fi
  # What the project's lock file pins comes first, up to the top of its repository.
  while :; do
    for purlin in "$folder/node_modules/.bin/purlin" "$folder/venv/bin/purlin" "$folder/.venv/bin/purlin"; do
      [ ! -x "$purlin" ] || return 0
    done
    if [ -e "$folder/.git" ] || [ -z "${folder%/*}" ]; then
      break
    fi
    folder=${folder%/*}
  done
  purlin=$(command -v purlin) || purlin=${HOME:-}/.local/bin/purlin
}

find_purlin
if [ ! -x "$purlin" ]; then
  echo "This project needs Purlin${PURLIN_HOME:+, which is not in PURLIN_HOME}: run \`make install\` in Purlin's source, or unpack a release and set PURLIN_HOME to its folder." >&2
  exit 1
fi
exec "$purlin" plugin @NAME@ "$@"
