#!/bin/sh
# Installs what driftty needs, builds it in build/, and then plays, tests or installs it.
set -eu

usage() {
    cat <<'END'
usage: ./bootstrap.sh play [ARGUMENT...]   build, then start the game with those arguments
       ./bootstrap.sh check                build, then run the tests
       ./bootstrap.sh build                only build; the program is build/driftty
       ./bootstrap.sh install              build, then install it with its manual and completions
       ./bootstrap.sh uninstall            remove what install put there
It installs under PREFIX. That is ~/.local if ~/.local/bin is on your path, and otherwise
/usr/local. sudo is used only where you may not write.
Options for configure, such as --without-audio, go in CONFIGURE_FLAGS.
END
}

say() { printf 'bootstrap: %s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null 2>&1; }
have_module() { pkg-config --exists "$1" 2>/dev/null; }

# What is needed, then its package for apt, dnf, pacman, apk and Homebrew.
packages='
compiler    gcc,libc6-dev   gcc              gcc         gcc,musl-dev    -
make        make            make             make        make            -
autoconf    autoconf        autoconf         autoconf    autoconf        autoconf
automake    automake        automake         automake    automake        automake
pkg-config  pkg-config      pkgconf          pkgconf     pkgconf         pkgconf
ncurses     libncurses-dev  ncurses-devel    ncurses     ncurses-dev     ncurses
inih        libinih-dev     inih-devel       libinih     inih-dev        inih
soundio     libsoundio-dev  libsoundio-devel libsoundio  libsoundio-dev  libsoundio
jansson     libjansson-dev  jansson-devel    jansson     jansson-dev     jansson
expat       libexpat1-dev   expat-devel      expat       expat-dev       -
check       check           check-devel      check       check-dev       check
vterm       libvterm-dev    libvterm-devel   libvterm    libvterm-dev    libvterm
'

have_header() {
    # shellcheck disable=SC2086 # both are lists of words
    printf '#include <%s>\n' "$1" | ${CC:-cc} ${CPPFLAGS-} -E - >/dev/null 2>&1
}

is_present() {
    case $1 in
        compiler) have_header stdio.h ;;
        ncurses) have_module ncursesw || have_header curses.h ;;
        inih) have_module inih || have_header ini.h ;;
        soundio) have_header soundio/soundio.h ;;
        expat) have_header expat.h ;;
        jansson | check | vterm) have_module "$1" ;;
        *) have "$1" ;;
    esac
}

# For a system whose package names are not known.
describe_need() {
    case $1 in
        compiler) echo 'a C11 compiler, with the headers of the C library' ;;
        ncurses) echo 'wide-character ncurses (ncursesw), with its headers' ;;
        inih) echo 'the inih library, with its header' ;;
        soundio | vterm | jansson | expat) echo "lib$1, with its headers" ;;
        check) echo 'the Check test library, with its headers' ;;
        *) echo "$1" ;;
    esac
}

report_missing() {
    missing=$(for need in "$@"; do is_present "$need" || describe_need "$need"; done)
    [ -n "$missing" ] || return 0
    say "please install these with your system's package manager:"
    echo "$missing" | sed 's/^/    /' >&2
    return 1
}

# Prints the names of the packages for those of the given needs that are not met.
missing_packages() {
    for need in "$@"; do
        is_present "$need" ||
            echo "$packages" | awk -v need="$need" -v column="$column" \
                '$1 == need && $column != "-" { gsub(",", " ", $column); printf " %s", $column }'
    done
}

show_and_run() {
    say "$*"
    "$@"
}

# shellcheck disable=SC2086 # $missing and $sudo are lists of words
install_missing() {
    if [ -z "$manager" ]; then
        report_missing "$@"
        return
    fi
    missing=$(missing_packages "$@")
    [ -n "$missing" ] || return 0
    sudo=
    if [ "$(id -u)" != 0 ] && [ "$manager" != brew ]; then
        sudo=sudo
    fi
    if [ -n "$sudo" ] && ! have sudo; then
        say "please install, as root:$missing"
        return 1
    fi
    case $manager in
        apt-get)
            show_and_run $sudo apt-get update -qq || true
            show_and_run $sudo env DEBIAN_FRONTEND=noninteractive \
                apt-get install -y -qq --no-install-recommends $missing
            ;;
        dnf) show_and_run $sudo dnf install -y $missing ;;
        pacman) show_and_run $sudo pacman -S --needed --noconfirm $missing ;;
        apk) show_and_run $sudo apk add $missing ;;
        brew) show_and_run brew install $missing ;;
    esac >&2
}

find_manager() {
    column=2
    for manager in apt-get dnf pacman apk brew; do
        ! have "$manager" || return 0
        column=$((column + 1))
    done
    manager=''
}

# Homebrew's prefix is not on the compiler's path, and its ncurses is not even in the prefix.
use_homebrew() {
    homebrew=$(brew --prefix)
    export CPPFLAGS="${CPPFLAGS-} -I$homebrew/include" LDFLAGS="${LDFLAGS-} -L$homebrew/lib"
    export PKG_CONFIG_PATH="$homebrew/opt/ncurses/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}"
    have_header stdio.h || { say 'please run: xcode-select --install'; exit 1; }
}

# A failure is remembered, or every start would ask for sudo again.
install_soundio_once() {
    ! is_present soundio || return 0
    failed=$build/bootstrap.no-soundio
    [ ! -f "$failed" ] || return 1
    install_missing soundio && is_present soundio && return 0
    : >"$failed"
    say "libsoundio could not be installed, so the game will be silent; to try again, remove $failed"
    return 1
}

install_needs() {
    needs='compiler make pkg-config ncurses inih'
    # A release tarball comes with its configure script.
    if [ -e "$source/.git" ] || [ ! -f "$source/configure" ]; then
        needs="$needs autoconf automake"
    fi
    case $flags in *--without-import*) ;; *) needs="$needs jansson expat" ;; esac
    [ "$goal" != check ] || needs="$needs check vterm"
    # shellcheck disable=SC2086 # a list of words
    case "$manager $flags" in
        *--without-audio*) install_missing $needs ;;
        apt-get* | brew*) install_missing $needs soundio ;;
        *)
            # Not every distribution has libsoundio, and the game plays without it.
            install_missing $needs
            install_soundio_once || flags="$flags --without-audio"
            ;;
    esac
}

# Shows the command's output only if it fails.
quietly() {
    "$@" >"$build/bootstrap.log" 2>&1 || {
        cat "$build/bootstrap.log" >&2
        say "this failed: $*"
        exit 1
    }
}

# Runs configure again whenever it would find something new.
configure() {
    found=$flags
    for module in check vterm sdl2; do
        ! have_module "$module" || found="$found $module"
    done
    if [ -f Makefile ] && [ "$found" = "$(cat bootstrap.found 2>/dev/null)" ]; then
        return 0
    fi
    say 'configuring'
    [ -f "$source/configure" ] || quietly autoreconf -i "$source"
    if [ -f "$source/config.status" ]; then
        say 'removing the build in the source folder, which would stop one in build/'
        quietly make -C "$source" distclean
    fi
    # shellcheck disable=SC2086 # a list of words
    quietly ../configure $flags
    echo "$found" >bootstrap.found
}

build() {
    configure
    make -q driftty >/dev/null 2>&1 || say 'compiling, which takes about half a minute'
    quietly make -j"$jobs"
}

# Without PREFIX, the place of the last install comes first, so that uninstall finds it.
choose_prefix() {
    if [ -n "${PREFIX-}" ]; then
        case $PREFIX in /*) echo "${PREFIX%/}" ;; *) echo "$PWD/${PREFIX%/}" ;; esac
    elif ! cat "$build/bootstrap.prefix" 2>/dev/null; then
        case :$PATH: in *":${HOME-}/.local/bin:"*) echo "$HOME/.local" ;; *) echo /usr/local ;; esac
    fi
}

# Whether that folder could be written to, or else made.
may_write() {
    if [ -e "$1" ]; then [ -w "$1" ]; else may_write "$(dirname "$1")"; fi
}

# Usage: make_under_prefix install|uninstall
make_under_prefix() {
    if may_write "$prefix/bin" && may_write "$prefix/share"; then
        quietly make -C "$build" "$1" prefix="$prefix"
    elif have sudo; then
        show_and_run sudo make -s -C "$build" "$1" prefix="$prefix"
    else
        say "you may not write to $prefix; run this as root, or set PREFIX=\$HOME/.local"
        exit 1
    fi
}

install() {
    make_under_prefix install
    echo "$prefix" >"$build/bootstrap.prefix"
    say "installed $prefix/bin/driftty"
    [ "$(command -v driftty)" = "$prefix/bin/driftty" ] ||
        say "to start it as driftty, add this to your shell's profile: PATH=\"$prefix/bin:\$PATH\""
}

uninstall() {
    [ -e "$prefix/bin/driftty" ] || { say "there is no $prefix/bin/driftty; set PREFIX"; exit 1; }
    (cd "$build" && configure)
    make_under_prefix uninstall
    rm -f "$build/bootstrap.prefix"
    say "removed driftty from $prefix; your settings and records are kept"
}

goal=${1-}
case $goal in
    play | check | build | install | uninstall) shift ;;
    -h | --help) usage; exit 0 ;;
    *) usage >&2; exit 2 ;;
esac

source=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
build=$source/build
flags=${CONFIGURE_FLAGS-}
jobs=$(getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)

find_manager
[ "$manager" != brew ] || use_homebrew
mkdir -p "$build"
install_needs
[ "$goal" = uninstall ] || (cd "$build" && build)
prefix=$(choose_prefix)

case $goal in
    play) exec "$build/driftty" "$@" ;;
    # Many tests wait on a terminal or a server, so more run at once than there are processors.
    check) exec make -C "$build" --no-print-directory -j"$((jobs * 2))" check "$@" ;;
    build) say "built $build/driftty" ;;
    install) install ;;
    uninstall) uninstall ;;
esac
