AM_CPPFLAGS = -I$(srcdir)/include -I$(srcdir)/src -I$(srcdir)/tests $(FEATURE_CPPFLAGS) \
	-DTEST_SOURCE_DIR='"$(abs_srcdir)"' -DTEST_PROGRAM='"$(abs_builddir)/driftty"' \
	$(CURSES_CFLAGS) $(INIH_CFLAGS) $(IMPORT_CFLAGS) $(SDL_CFLAGS) $(CHECK_CFLAGS) $(VTERM_CFLAGS)
AM_CFLAGS = -std=c11 $(FLOAT_CFLAGS) -Wall -Wextra
ARFLAGS = cr

# The program

bin_PROGRAMS = driftty
driftty_SOURCES = src/cli/main.c
driftty_LDADD = libdriftty.a

noinst_LIBRARIES = libdriftty.a
nodist_libdriftty_a_SOURCES = shipped_tracks.c

shipped_tracks.c: $(shipped_tracks) tracks/embed.sh Makefile
	$(AM_V_GEN)(cd '$(srcdir)' && $(SHELL) tracks/embed.sh $(shipped_tracks)) >$@.new && mv $@.new $@

dist_man_MANS = man/driftty.6 man/driftty-racing.6 man/driftty-rooms.6 man/driftty-host.6 \
	man/driftty-editor.6 man/driftty-scripting.6 man/driftty-config.5 man/driftty-track.5

bashcompletiondir = $(datadir)/bash-completion/completions
dist_bashcompletion_DATA = src/cli/completion/driftty
zshcompletiondir = $(datadir)/zsh/site-functions
dist_zshcompletion_DATA = src/cli/completion/_driftty

EXTRA_DIST = $(shipped_tracks) tracks/embed.sh bootstrap.sh ARCHITECTURE.md README.md \
	man/chase.svg man/picture.svg man/race.svg tests/bench/README.md tests/fixtures tests/fuzz build-aux/debian
CLEANFILES = shipped_tracks.c seeds.new races.new $(EXTRA_PROGRAMS)

clean-local:
	rm -rf fuzz deb

# Tests, benchmarks and tools. Each is a program made from the one file of its name.

LDADD = tests/libsupport.a libdriftty.a $(CHECK_LIBS) $(VTERM_LIBS)
EXTRA_PROGRAMS = $(bench_programs) tests/tools/golden tests/tools/screenshot tests/tools/show_races

# These two have rooms in their own process, and in simulated time.
simulated_rooms = tests/online/simulated_rooms.c tests/online/simulated_rooms.h
tests_menus_monkey_test_SOURCES = tests/menus/monkey_test.c $(simulated_rooms)
room_players = tests/online/players.c tests/online/players.h $(simulated_rooms)
tests_online_arcade_room_test_SOURCES = tests/online/arcade_room_test.c $(room_players)
tests_online_lobby_screen_test_SOURCES = tests/online/lobby_screen_test.c $(room_players)
tests_online_shared_race_screen_test_SOURCES = \
	tests/online/shared_race_screen_test.c $(room_players)

# Many tests only wait on a terminal or a server, so several run at once unless -j says otherwise.
AM_MAKEFLAGS = $$(case "$@ $$MAKEFLAGS" in *\ -j*) ;; check*) echo -j4;; esac)

if HAVE_TESTS
check_LIBRARIES = tests/libsupport.a
check_PROGRAMS = $(test_programs)
TESTS = $(test_programs)
else
check-local:
	@echo 'The tests need Check and libvterm; ./bootstrap.sh check installs them.' >&2; exit 1
endif

# BENCH=link runs only the benchmarks whose names start so. One that exits 77 lacks a program.
bench: driftty $(bench_programs)
	@for program in $(bench_programs); do \
		case $$program in tests/bench/$(BENCH)*) echo; echo "== $$program"; ./$$program || test $$? = 77 || exit;; esac; \
	done

FUZZ_SECONDS = 600
fuzz: shipped_tracks.c
	$(SHELL) '$(srcdir)/tests/fuzz/run' '$(srcdir)' $(FUZZ_SECONDS) $(FUZZ_TARGETS)

# Players share seeds, so the old list must be the start of the new one.
golden_seeds = '$(srcdir)/tests/fixtures/seeds.txt'
update-golden: tests/tools/golden
	tests/tools/golden seeds >seeds.new
	tests/tools/golden races >races.new
	@head -n $$(wc -l <$(golden_seeds)) seeds.new | diff $(golden_seeds) - || \
		{ echo 'A seed must keep its track, and new seeds go at the end.' >&2; exit 1; }
	mv seeds.new $(golden_seeds)
	mv races.new '$(srcdir)/tests/fixtures/races.txt'

picture: driftty tests/tools/screenshot
	tests/tools/screenshot '$(srcdir)'

# The package is built from the release tarball, so that it holds nothing else.
deb: dist-gzip
	rm -rf deb && mkdir deb && tar -C deb -xzf $(distdir).tar.gz
	cd deb/$(distdir) && cp -R build-aux/debian . && chmod -R u+w debian && \
		sed -e 's/%VERSION%/$(VERSION)/' -e "s/%DATE%/$$(date -R)/" \
			debian/changelog.in >debian/changelog && \
		MAKEFLAGS= dpkg-buildpackage --build=binary --no-sign
	mv deb/driftty_$(VERSION)-1_*.deb .

.PHONY: deb bench fuzz update-golden picture

# Each folder lists its own sources, headers and tests.

libdriftty_a_SOURCES =
noinst_HEADERS =
tests_libsupport_a_SOURCES =
test_programs =
bench_programs =

include src/ai/local.mk
include src/app/local.mk
include src/arcade/local.mk
include src/audio/local.mk
include src/base/local.mk
include src/career/local.mk
include src/chase/local.mk
include src/cli/local.mk
include src/draw/local.mk
include src/edit/local.mk
include src/editor/local.mk
include src/export/local.mk
include src/game/local.mk
include src/hud/local.mk
include src/import/local.mk
include src/input/local.mk
include src/menus/local.mk
include src/nav/local.mk
include src/net/local.mk
include src/online/local.mk
include src/os/local.mk
include src/physics/local.mk
include src/race/local.mk
include src/replay/local.mk
include src/room/local.mk
include src/screens/local.mk
include src/session/local.mk
include src/settings/local.mk
include src/store/local.mk
include src/term/local.mk
include src/track/local.mk
include src/view/local.mk
include src/widgets/local.mk
include tests/bench/local.mk
include tests/e2e/local.mk
include tests/support/local.mk
include tracks/local.mk
