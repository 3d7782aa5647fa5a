#!/usr/bin/env bash
# Trains the part model that is built into Kinfant, on one picture each of 650 simulated infants.
# Run ./dev build before it, and again afterwards to take the model in.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
kinfant=$root/build/bin/kinfant
infants=$(mktemp -d)
trap 'rm -r "$infants"' EXIT

# No test or benchmark may use this seed: they need infants that the model has not seen.
"$kinfant" simulate -o "$infants" --seed 7001 --infants 650 --seconds 0.4 --fps 5 --size 480x360 --video
"$kinfant" tracker train "$infants"/*.mp4 -o "${1:-$root/src/loading/demo.parts}"
