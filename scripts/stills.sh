#!/usr/bin/env bash
# Draws the manual's pictures into docs/stills.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work" # away from any lecture.toml
beats=(
    or_and:stages geodesics:both radio:scan cross_entropy:excess projection:pythagoras widening:floor
    epiplexity:curve forecasters:best missing_station:terms narrowing:path drift:shift importance:square
    map_refresh:reveal rounds:reveal recap_widening:recap
)
for beat in "${beats[@]}"; do
    "$root/render.sh" clip "$beat" --format png --quality 720p30 --out .
    mv "clips/${beat/:/-}.png" "$root/docs/stills/${beat%:*}.png"
done
"$root/render.sh" clip geodesics:warp --quality 720p30 --out .
"$root/.venv/bin/python" "$root/scripts/readme_animation.py" clips/geodesics-warp.mp4 "$root/docs/stills/warp.webp"
