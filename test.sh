#!/usr/bin/env bash
# Sets up whatever is missing, then runs lint, types and the tests. ARGS go to pytest.
set -euo pipefail
root=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
source "$root/scripts/setup.sh"
set_up "[dev]"
cd "$root"
export OPENBLAS_NUM_THREADS=1
tool() { "$venv/bin/python" -m "$@"; }
tool ruff check .
tool ruff format --check .
"$venv/bin/python" "$venv/bin/lint-imports"
tool mypy
tool pytest -n auto --dist worksteal "$@"
