AC_INIT([driftty], [1.2.0])
AC_CONFIG_SRCDIR([src/base/grid.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([foreign subdir-objects no-define tar-ustar -Wall])
AM_SILENT_RULES([yes])
AC_DEFINE_UNQUOTED([DRIFTTY_VERSION], ["$PACKAGE_VERSION"], [The release.])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
PKG_PROG_PKG_CONFIG

dnl DRIFTTY_PACKAGES(APT, DNF, PACMAN, APK, BREW): the line that tells a user what to install.
m4_define([DRIFTTY_PACKAGES], [Install $1 (apt), $2 (dnf), $3 (pacman), $4 (apk) or $5 (Homebrew).])

dnl Linux and macOS need these macros to declare all that we call. On the BSDs they hide some of it.
AC_MSG_CHECKING([for the feature macros])
FEATURE_CPPFLAGS='-D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE'
saved_CPPFLAGS=$CPPFLAGS
CPPFLAGS="$FEATURE_CPPFLAGS $CPPFLAGS"
AC_COMPILE_IFELSE([AC_LANG_PROGRAM([[#include <signal.h>
#include <sys/file.h>
#include <time.h>]], [[(void)flock; (void)timegm; return SIGWINCH;]])], [], [FEATURE_CPPFLAGS=])
CPPFLAGS=$saved_CPPFLAGS
AC_MSG_RESULT([${FEATURE_CPPFLAGS:-none}])
AC_SUBST([FEATURE_CPPFLAGS])

dnl A race must be the same on every processor. Fused multiply-adds would change it, and so would
dnl the x87's long registers. base/trig.c refuses to compile where the compiler admits to worse.
AC_MSG_CHECKING([for the floating-point flags])
FLOAT_CFLAGS='-ffp-contract=off -fno-math-errno'
AC_COMPILE_IFELSE([AC_LANG_PROGRAM([], [[return __i386__;]])],
  [FLOAT_CFLAGS="$FLOAT_CFLAGS -msse2 -mfpmath=sse"])
saved_CFLAGS=$CFLAGS
CFLAGS="-std=c11 $FLOAT_CFLAGS -I$srcdir/include -I$srcdir/src $CFLAGS"
AC_COMPILE_IFELSE([AC_LANG_SOURCE([[#include "base/trig.c"]])], [exact=yes], [exact=no])
CFLAGS=$saved_CFLAGS
dnl No macro shows these, at least in clang.
AS_CASE(["$CC $CPPFLAGS $CFLAGS"], [*-ffp-contract=fast* | *-ffp-contract=on* | *-ffp-model=* |\
  *-funsafe-math* | *-fassociative-math* | *-freciprocal-math*], [exact=no])
AC_MSG_RESULT([$FLOAT_CFLAGS])
AS_IF([test $exact = no], [AC_MSG_ERROR([this build's floating point would give other races.
Replays would not verify, and rooms would disagree. driftty needs IEEE doubles with no excess
precision. Take options such as -Ofast, -ffast-math and -mfpmath=387 out of CFLAGS.])])
AC_SUBST([FLOAT_CFLAGS])

AC_SEARCH_LIBS([sqrt], [m])
AC_SEARCH_LIBS([pthread_create], [pthread])
AC_SEARCH_LIBS([dlopen], [dl])

dnl macOS has wide characters in its plain ncurses, so the link test decides, not the name.
PKG_CHECK_MODULES([CURSES], [ncursesw], [], [PKG_CHECK_MODULES([CURSES], [ncurses], [], [:])])
dnl The feature macros in those flags would clash with ours.
CURSES_CFLAGS=`echo " $CURSES_CFLAGS" | sed 's/ -D_[[A-Z_]]*SOURCE[[^ ]]*//g'`
LIBS="$CURSES_LIBS $LIBS"
AC_SEARCH_LIBS([add_wch], [ncursesw ncurses], [], [AC_MSG_ERROR([wide ncurses is missing.
DRIFTTY_PACKAGES([libncurses-dev], [ncurses-devel], [ncurses], [ncurses-dev], [ncurses])])])
AC_SEARCH_LIBS([tigetstr], [tinfow tinfo])

PKG_CHECK_MODULES([INIH], [inih], [], [:])
LIBS="$INIH_LIBS $LIBS"
AC_SEARCH_LIBS([ini_parse_string], [inih], [], [AC_MSG_ERROR([inih is missing.
DRIFTTY_PACKAGES([libinih-dev], [inih-devel], [libinih], [inih-dev], [inih])])])

AC_ARG_WITH([audio], [AS_HELP_STRING([--without-audio], [build without sound, for a server])],
  [], [with_audio=yes])
AS_IF([test "$with_audio" != no], [
  dnl It has no pkg-config file, and the compiler may not search Homebrew's prefix.
  AC_COMPILE_IFELSE([AC_LANG_SOURCE([[#include <soundio/soundio.h>]])], [], [
    prefix_of_brew=`brew --prefix 2>/dev/null`
    AS_IF([test -n "$prefix_of_brew" && test -d "$prefix_of_brew/include/soundio"], [
      CPPFLAGS="$CPPFLAGS -I$prefix_of_brew/include"
      LDFLAGS="$LDFLAGS -L$prefix_of_brew/lib"])])
  have_soundio=no
  AC_CHECK_HEADER([soundio/soundio.h],
    [AC_SEARCH_LIBS([soundio_create], [soundio], [have_soundio=yes])])
  AS_IF([test $have_soundio = no], [AC_MSG_ERROR([libsoundio is missing.
DRIFTTY_PACKAGES([libsoundio-dev], [libsoundio-devel], [libsoundio], [libsoundio-dev], [libsoundio])
Or build without sound: ./configure --without-audio])])
  AC_DEFINE([HAVE_SOUNDIO], [1], [Sound is played through libsoundio.])
])

AC_ARG_WITH([import], [AS_HELP_STRING([--without-import],
  [build without "driftty import", and so without Jansson and Expat])], [], [with_import=yes])
AS_IF([test "$with_import" != no], [
  dnl macOS has Expat, but no pkg-config file for it.
  PKG_CHECK_MODULES([IMPORT], [jansson], [], [AC_MSG_ERROR([Jansson is missing.
DRIFTTY_PACKAGES([libjansson-dev], [jansson-devel], [jansson], [jansson-dev], [jansson])
Or build without "driftty import": ./configure --without-import])])
  LIBS="$IMPORT_LIBS $LIBS"
  AC_SEARCH_LIBS([XML_ParserCreate], [expat], [], [AC_MSG_ERROR([Expat is missing.
DRIFTTY_PACKAGES([libexpat1-dev], [expat-devel], [expat], [expat-dev], [expat])
Or build without "driftty import": ./configure --without-import])])
  AC_DEFINE([HAVE_IMPORT], [1], [Map and GPS files are read through Jansson and Expat.])
])

dnl Only SDL's headers are needed: the library is loaded when the game runs.
AC_ARG_WITH([gamepad], [AS_HELP_STRING([--without-gamepad],
  [build without gamepads (default: with, if the SDL2 headers are there)])], [], [with_gamepad=auto])
AS_IF([test "$with_gamepad" != no], [
  PKG_CHECK_MODULES([SDL], [sdl2 >= 2.0.14], [
    with_gamepad=yes
    SDL_CFLAGS=`echo " $SDL_CFLAGS" | sed 's/ -I/ -isystem /g'`
    AC_DEFINE([HAVE_SDL], [1], [Gamepads are read through SDL2.])
  ], [
    AS_IF([test "$with_gamepad" = yes], [AC_MSG_ERROR([SDL2 is missing.
DRIFTTY_PACKAGES([libsdl2-dev], [SDL2-devel], [sdl2], [sdl2-dev], [sdl2])])])
    with_gamepad=no
  ])
])

dnl GNU libiconv's header renames its functions, so the test must include it. It comes last, since
dnl another library's flags can bring that header in.
AC_MSG_CHECKING([for the library of iconv])
saved_CPPFLAGS=$CPPFLAGS saved_LIBS=$LIBS iconv_library=missing
CPPFLAGS="$CURSES_CFLAGS $INIH_CFLAGS $IMPORT_CFLAGS $SDL_CFLAGS $CPPFLAGS"
for library in '' -liconv; do
  LIBS="$library $saved_LIBS"
  AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <iconv.h>]], [[iconv_open("UTF-8", "UTF-16");]])],
    [iconv_library=${library:-none needed}; break])
done
CPPFLAGS=$saved_CPPFLAGS
AC_MSG_RESULT([$iconv_library])
AS_IF([test "$iconv_library" = missing], [AC_MSG_ERROR([iconv is missing. Install GNU libiconv.])])

have_tests=yes
PKG_CHECK_MODULES([CHECK], [check >= 0.13], [], [have_tests=no
  AC_MSG_WARN([Check is missing, and "make check" needs it.
DRIFTTY_PACKAGES([check], [check-devel], [check], [check-dev], [check])])])
PKG_CHECK_MODULES([VTERM], [vterm], [], [have_tests=no
  AC_MSG_WARN([libvterm is missing, and "make check" needs it.
DRIFTTY_PACKAGES([libvterm-dev], [libvterm-devel], [libvterm], [libvterm-dev], [libvterm])])])
AM_CONDITIONAL([HAVE_TESTS], [test $have_tests = yes])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
AC_MSG_NOTICE([sound: $with_audio, gamepads: $with_gamepad, import: $with_import, tests: $have_tests])
