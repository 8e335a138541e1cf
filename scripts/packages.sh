# shellcheck shell=bash
# Sourced by the other scripts: moves to the project's root, and installs what is missing.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

# Each need is DEBIAN_PACKAGE=PROOF. The proof that it is there is a command's name, lib:NAME for a
# pkg-config module, header:NAME, or nothing to ask dpkg.
# shellcheck disable=SC2034
build_needs=(gcc=cc libc6-dev=header:stdio.h make=make cmake=cmake pkg-config=pkg-config
    libmicrohttpd-dev=lib:libmicrohttpd libcjson-dev=lib:libcjson)

export PATH=$PATH:/usr/sbin # where Debian keeps nginx

is_present() {
    local package=${1%%=*} proof=${1#*=}
    case $proof in
    lib:*) pkg-config --exists "${proof#lib:}" ;;
    header:*) echo "#include <${proof#header:}>" | cc -E - ;;
    "") ! command -v dpkg-query || dpkg-query -Wf '${Status}' "$package" | grep 'ok installed' ;;
    *) command -v "$proof" ;;
    esac >/dev/null 2>&1
}

install_missing() {
    local need missing=() as_root=()
    for need; do
        is_present "$need" || missing+=("${need%%=*}")
    done
    ((${#missing[@]})) || return 0

    ((EUID == 0)) || as_root=(sudo)
    if ! command -v apt-get >/dev/null || ! command -v "${as_root[0]:-env}" >/dev/null; then
        echo "Please install these packages (by their Debian names) first: ${missing[*]}" >&2
        return 1
    fi
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Configures and builds one of CMakePresets.json in build/PRESET. More arguments go to the build.
build_preset() {
    cmake --preset "$1" >/dev/null
    cmake --build "build/$1" --parallel "$(nproc)" "${@:2}" >/dev/null
}
