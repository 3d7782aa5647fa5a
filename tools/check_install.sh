#!/usr/bin/env bash
# Proves both ways to install the last commit: from its git URL, and from the conda package into a
# new environment. The clone that built them is gone before either runs.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/kinfant
say() { printf '%s\n' "$*" >&2; }
# shellcheck source=tools/environment.sh
source "$root/tools/environment.sh"

work=$(mktemp -d)
server=
trap '[[ -z $server ]] || kill "$server"; rm -rf "$work"' EXIT

# serves PROGRAM STUDY: the address that review prints gives the app's page.
serves() {
  local address
  mkfifo printed
  env -i HOME="$PWD" "$1" review "$2" --no-browser >printed &
  server=$!
  read -r -t 60 address <printed
  curl -fsSL --noproxy '*' --cookie-jar cookies -o page.html "$address"
  grep -q '<title>.*Kinfant' page.html
  kill "$server"
  wait "$server" || true
  server=
}

# works PREFIX, for a user with an empty home, no variables and no network.
works() {
  local program=$1/bin/kinfant
  cd "$(mktemp -d -p "$work")"
  kinfant() { env -i HOME="$PWD" "$program" "$@" --offline --quiet; }

  "$program" --version
  kinfant simulate -o video --infants 1 --seconds 20 --video
  kinfant analyze video/*.mp4 -o tracked --tracker parts
  grep -q '"assessable": true' tracked/result.json

  kinfant simulate -o cohort --infants 8 --seconds 20
  kinfant batch cohort/cohort.csv -o study
  kinfant train study --target movement --positive fidgety-absent --method faigcn \
    --set epochs=5 --folds 0 -o faigcn.model
  kinfant analyze cohort/simulated-1-001.csv -o scored --model faigcn.model
  grep -q '"method": "faigcn"' scored/result.json

  serves "$program" study

  "$root/dev" run cmake -S "$root/examples/cpp" -B example -G Ninja -DCMAKE_PREFIX_PATH="$1" >&2
  "$root/dev" run cmake --build example >&2
  env -i example/measures cohort/simulated-1-001.csv >measures.txt
  grep -q '^left_wrist_speed_mean [0-9]' measures.txt
}

git clone --quiet "file://$root" "$work/clone"
"$work/clone/dev" install "$work/installed"
channel=$("$work/clone/dev" package)
rm -rf "$work/clone"

mv "$work/installed" "$work/moved"
works "$work/moved"
say "The install from the git URL works, also after it was moved."

"$(package_manager)" create --yes --quiet --prefix "$work/environment" --override-channels \
  --channel "$channel" --channel conda-forge kinfant >&2
works "$work/environment"
say "The conda package works in a new environment."
