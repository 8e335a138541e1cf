# shellcheck shell=bash
# Sourced by the other scripts: moves to the project's root, and installs what is missing.

if [[ $(uname -s) != Linux ]]; then
    echo "puzzled builds only on Linux. On this system, use the container: docker compose up" >&2
    exit 1
fi
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

# Each need is DEBIAN_PACKAGE=PROOF. The proof that it is there is a command's name, lib:NAME for a
# pkg-config module, header:NAME, or nothing to ask dpkg.
# shellcheck disable=SC2034
build_needs=(gcc=cc libc6-dev=header:stdio.h make=make cmake=cmake pkg-config=pkg-config
    libmicrohttpd-dev=lib:libmicrohttpd libcjson-dev=lib:libcjson
    libunistring-dev=header:unistr.h)

unpacked=$PWD/build/tools
export PATH=$PATH:/usr/sbin:$unpacked # Debian keeps nginx in /usr/sbin
lists_are_fresh=false

fail() {
    echo "$*" >&2
    exit 1
}

is_present() {
    local package=${1%%=*} proof=${1#*=}
    case $proof in
    lib:*) pkg-config --exists "${proof#lib:}" ;;
    header:*) echo "#include <${proof#header:}>" | cc -E - ;;
    "") ! command -v dpkg-query || dpkg-query -Wf '${Status}' "$package" | grep 'ok installed' ;;
    *) command -v "$proof" ;;
    esac >/dev/null 2>&1
}

apt_as_root() {
    local launch=(env DEBIAN_FRONTEND=noninteractive)
    ((EUID == 0)) || launch=(sudo "${launch[@]}")
    "${launch[@]}" apt-get -qq -o DPkg::Lock::Timeout=300 "$@" >&2
}

# Makes apt ready to fetch the given packages, or asks the user for them.
prepare_apt() {
    if ! command -v apt-get >/dev/null || { ((EUID != 0)) && ! command -v sudo >/dev/null; }; then
        fail "Please install these packages (by their Debian names) first: $*"
    fi
    $lists_are_fresh || apt_as_root update
    lists_are_fresh=true
}

# False for a name that only stands for another package, as Ubuntu's chromium does for a snap.
is_offered() { apt-cache show "$1" 2>/dev/null | grep '^Filename:' >/dev/null; }

install_missing() {
    local need missing=()
    for need; do
        is_present "$need" || missing+=("${need%%=*}")
    done
    ((${#missing[@]})) || return 0

    prepare_apt "${missing[@]}"
    for need in "${missing[@]}"; do
        is_offered "$need" || fail "apt has no package $need here. Please install it another way."
    done
    echo "Installing ${missing[*]}" >&2
    apt_as_root install --yes --no-install-recommends --no-remove "${missing[@]}"
}

# Usage: unpack_missing PROGRAM PACKAGE...
# For programs whose package would start a server on every address. Takes PROGRAM alone out of the
# first PACKAGE that apt offers, and installs only the libraries that it needs.
unpack_missing() {
    local program=$1 package folder libraries
    ! command -v "$program" >/dev/null || return 0
    prepare_apt "$2"
    for package in "${@:2}"; do
        is_offered "$package" && break
    done
    echo "Unpacking $program into $unpacked" >&2
    mkdir -p "$unpacked"
    folder=$(mktemp -d)
    ((EUID != 0)) || chown _apt "$folder" # the user that apt downloads as
    (cd "$folder" && apt-get download -qq "$package" && dpkg-deb --extract ./*.deb .) >&2
    mv "$folder"/usr/*bin/"$program" "$unpacked"
    if ldd "$unpacked/$program" 2>&1 | grep -q 'not found'; then
        mapfile -t libraries < <(dpkg-deb --field "$folder"/*.deb Depends | grep -oP '\blib[\w.+-]+')
        install_missing "${libraries[@]/%/=}"
    fi
    rm -r "$folder"
}

need_node() {
    install_missing nodejs=node
    local least=18.19 version
    version=$(node --print process.versions.node)
    printf '%s\n' $least "$version" | sort --version-sort --check=quiet ||
        fail "The tests need Node $least or later, and this is $version."
}

# Configures and builds one of CMakePresets.json in build/PRESET. More arguments go to the build.
build_preset() {
    cmake --preset "$1" >/dev/null
    cmake --build "build/$1" --parallel "$(nproc)" "${@:2}" >/dev/null
}
