#!/usr/bin/env bash
# Checks that constraints.txt pins everything, with wheels, for each system and Python that we support.
# `pins.sh update [ARGS]` first brings it in line with pyproject.toml. ARGS go to uv, such as --upgrade.
set -euo pipefail
root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
source "$root/scripts/setup.sh"
find_uv
cd "$root"
resolve() { "$uv" pip compile -q pyproject.toml --no-header --no-annotate "$@"; }

if [ "${1:-}" = update ]; then
    shift
    header=$(grep '^#' constraints.txt)
    resolve --extra dev --universal --python-version 3.11 -o constraints.txt "$@"
    pins=$(cat constraints.txt)
    printf '%s\n' "$header" "$pins" >constraints.txt
fi

# check PLATFORM PACKAGE...: only these packages may be built from source, and srt, which is plain Python.
check() {
    local platform=$1 version needed
    shift
    for version in 3.11 3.12 3.13; do
        # shellcheck disable=SC2046
        needed=$(resolve -c constraints.txt --python-platform "$platform" --python-version "$version" \
            --only-binary :all: $(printf -- '--no-binary %s ' srt "$@"))
        if grep -vxFf <(cut -d ' ' -f 1 constraints.txt) <<<"$needed"; then
            say "constraints.txt lacks those pins. Run scripts/pins.sh update."
            exit 1
        fi
        say "The pins resolve for $platform with Python $version."
    done
}
check x86_64-pc-windows-msvc
MACOSX_DEPLOYMENT_TARGET=14.0 check aarch64-apple-darwin pycairo
MACOSX_DEPLOYMENT_TARGET=13.0 check x86_64-apple-darwin pycairo
check x86_64-manylinux_2_28 pycairo manimpango
