# Sourced by render.sh and test.sh, which set $root. `set_up EXTRAS` leaves a ready environment in $venv.
# shellcheck shell=bash
venv="$root/.venv"

say() { printf 'lecturereel: %s\n' "$*" >&2; }

find_python() {
    local candidate
    for candidate in ${PYTHON:+"$PYTHON"} python3 python3.13 python3.12 python3.11; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            python=$candidate
            return
        fi
    done
    say "Python 3.11 or newer is needed. Install it, or set PYTHON to its path."
    exit 1
}

# apt_install PACKAGE...: as root or through sudo, saying what is installed.
apt_install() {
    local sudo=()
    if [ "$(id -u)" != 0 ]; then
        if ! command -v sudo >/dev/null; then
            say "System packages are missing and there is no sudo. As root, run: apt-get install $*"
            exit 1
        fi
        sudo=(sudo)
    fi
    say "Installing system packages: $*"
    ${sudo[@]+"${sudo[@]}"} apt-get update -qq >&2 || say "Some package lists could not be updated."
    ${sudo[@]+"${sudo[@]}"} env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "$@" >&2
}

# pycairo is compiled against Cairo, and on Linux ManimPango against Pango.
install_system_packages() {
    local missing=() version
    version=$("$python" -c 'import sys; print("%d.%d" % sys.version_info[:2])')
    command -v cc >/dev/null || missing+=(build-essential)
    command -v pkg-config >/dev/null || missing+=(pkg-config)
    pkg-config --exists cairo 2>/dev/null || missing+=(libcairo2-dev)
    [ "$(uname)" = Darwin ] || pkg-config --exists pangocairo 2>/dev/null || missing+=(libpango1.0-dev)
    "$python" -c 'import ensurepip' 2>/dev/null || missing+=("python$version-venv" ca-certificates)
    [ -f "$("$python" -c 'import sysconfig; print(sysconfig.get_path("include"))')/Python.h" ] ||
        missing+=("python$version-dev")
    if [ ${#missing[@]} = 0 ]; then
        return
    elif command -v apt-get >/dev/null; then
        apt_install "${missing[@]}"
        return
    elif [ "$(uname)" = Darwin ]; then
        say "Cairo and pkg-config are needed. Run this, then try again: brew install cairo pkgconf"
        exit 1
    fi
    say "A C compiler, pkg-config and the headers of Python, Cairo and Pango are needed. Run this, then try again:"
    if command -v dnf >/dev/null; then
        echo "  sudo dnf install gcc pkgconf-pkg-config python3-devel cairo-devel pango-devel"
    elif command -v pacman >/dev/null; then
        echo "  sudo pacman -S --needed base-devel cairo pango"
    elif command -v zypper >/dev/null; then
        echo "  sudo zypper install gcc pkg-config python3-devel cairo-devel pango-devel"
    elif command -v apk >/dev/null; then
        echo "  sudo apk add build-base pkgconf python3-dev cairo-dev pango-dev"
    else
        echo "  brew install pkgconf cairo pango"
    fi >&2
    exit 1
}

is_set_up() {
    [ -x "$venv/bin/python" ] && [ "$(cat "$venv/$stamp" 2>/dev/null)" = "$wanted" ]
}

install_project() {
    case $(uname) in MINGW* | MSYS* | CYGWIN*)
        say "On Windows, install with pip. README.md gives the commands."
        exit 1
        ;;
    esac
    find_python
    install_system_packages
    say "Installing the pinned Python packages into $venv. This happens once."
    "$venv/bin/python" -m pip --version >/dev/null 2>&1 || "$python" -m venv --clear "$venv"
    (
        cd "$root"
        # UTF-8 mode, because the checkout's path need not be ASCII even if the locale is.
        export PYTHONUTF8=1 PIP_DISABLE_PIP_VERSION_CHECK=1
        wheels=$(mktemp -d)
        trap 'rm -r "$wheels"' EXIT
        # pycairo does not build if Python's path has an apostrophe, so it is built through a plain link.
        ln -s "$venv" "$wheels/venv"
        "$wheels/venv/bin/python" -m pip wheel -q --no-deps -c constraints.txt -w "$wheels" pycairo
        "$venv/bin/python" -m pip install -q -c constraints.txt --find-links "$wheels" --editable ".$1"
    ) >&2
    # Python reads this file in the locale's encoding; a relative path is ASCII wherever the checkout is.
    for link in "$venv"/lib/python*/site-packages/*lecturereel*.pth; do
        echo ../../../.. >"$link"
    done
    echo "$wanted" | tee "$venv/ready" >"$venv/$stamp"
}

set_up() {
    stamp="ready$1"
    wanted="$root $(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)"
    is_set_up && return
    if [ ! -w "$root" ]; then
        say "Cannot write to $root. Clone it into a folder of yours, or install it with pip."
        exit 1
    fi
    {
        if command -v flock >/dev/null; then flock 9; fi # two first runs at once
        is_set_up || install_project "$1"
    } 9<"$root/pyproject.toml"
}

# Leaves uv in $uv: the one on the PATH, or else the one among our development tools.
find_uv() {
    uv=$(command -v uv) && return
    set_up "[dev]"
    uv=$venv/bin/uv
}
