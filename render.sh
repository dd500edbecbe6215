#!/usr/bin/env bash
# Sets up whatever is missing, then runs `lecturereel ARGS` from the caller's folder.
set -euo pipefail
root=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
source "$root/scripts/setup.sh"
set_up ""
# -P keeps a scenes/ or assets/ in the caller's folder from being imported instead of ours.
exec "$venv/bin/python" -P -m lecturereel "$@"
