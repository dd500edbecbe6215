#!/usr/bin/env bash
# Runs the tests on the oldest version of each dependency that pyproject.toml allows, in an environment of
# its own. Those versions need Python 3.11. ARGS go to pytest.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
source "$root/scripts/setup.sh"
find_uv
cd "$root"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$uv" venv -q --python "${PYTHON:-3.11}" --seed "$work/venv"
export VIRTUAL_ENV=$work/venv OPENBLAS_NUM_THREADS=1
# The test tools have no lower bounds, so they are installed afterwards, around the old versions.
"$uv" pip compile -q pyproject.toml --resolution lowest-direct -o "$work/oldest.txt"
"$uv" pip install -q -c "$work/oldest.txt" --editable ".[dev]"
"$work/venv/bin/python" -m pytest "$@"
