# shellcheck shell=bash disable=SC2154  # common.sh sets $out.
# Installing packages and running the phpize build.

export COMPOSER_ALLOW_SUPERUSER=1 COMPOSER_NO_INTERACTION=1

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

is_installed() {
    [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]
}

apt_install() {
    command -v apt-get >/dev/null || fail "this script needs Debian or Ubuntu; elsewhere, follow docs/install.md"
    local package missing=()
    for package; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}"
    quietly apt as_root apt-get update
    quietly apt as_root env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "${missing[@]}"
}

install_build_packages() {
    apt_install g++ make pkg-config php-cli php-dev php-mbstring php-xml libuv1-dev nlohmann-json3-dev libpugixml-dev \
        git unzip
    command -v composer >/dev/null || apt_install composer
}

# Usage: conda_install FOLDER PROGRAM PACKAGE
# Provides out/conda/FOLDER/bin/PROGRAM.
conda_install() {
    [[ -x $out/conda/$1/bin/$2 ]] && return
    command -v micromamba >/dev/null ||
        fail "micromamba is needed to install $3: get it from https://github.com/mamba-org/micromamba-releases and put it on PATH"
    quietly micromamba micromamba create --yes --prefix "$out/conda/$1" --channel conda-forge "$3"
}

# Usage: php_tool VERSION phpize|php-config
# Prints the path of the tool that belongs to out/php/VERSION. Debian puts the version after each name.
php_tool() {
    local php
    php=$(readlink "$out/php/$1")
    echo "${php%/php*}/$2${php##*/php}"
}

# Usage: build_modules NAME PHPIZE PHP_CONFIG
# Builds out/modules/NAME as users do, but in a folder of links, so that the checkout stays clean.
build_modules() {
    local folder=$out/build/$1 compiler=g++
    if [[ ! $folder/Makefile -nt config.m4 || ! $folder/Makefile -nt Makefile.frag ]]; then
        rm -rf "$folder"
        mkdir -p "$folder"
        ln -s "$PWD"/{config.m4,Makefile.frag,ext,supervisor,scripts} "$folder"
        command -v ccache >/dev/null && compiler="ccache $compiler"
        quietly phpize env -C "$folder" "$2"
        quietly configure env -C "$folder" CXX="$compiler" ./configure --with-php-config="$3"
    fi
    # With relative paths, every build of the same sources finds the first one's objects in ccache.
    quietly make env CCACHE_BASEDIR="$folder" make -C "$folder" -j"$(nproc)"
    install -D --compare --target-directory="$out/modules/$1" "$folder"/modules/{tandem,tandem.so}
}
