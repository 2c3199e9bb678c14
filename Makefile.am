AM_CPPFLAGS = -I$(srcdir)/include -I$(srcdir)/tests \
	-D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE \
	-DTEST_SOURCE_DIR='"$(abs_srcdir)"' -DTEST_PROGRAM='"$(abs_builddir)/driftty"' \
	$(CURSES_CFLAGS) $(INIH_CFLAGS) $(SDL_CFLAGS) $(CHECK_CFLAGS) $(VTERM_CFLAGS)
# Fused multiply-adds would make a race differ from one processor to the next.
AM_CFLAGS = -std=c11 -ffp-contract=off -fno-math-errno -Wall -Wextra

noinst_LIBRARIES = libdriftty.a
LDADD = tests/libsupport.a libdriftty.a $(CHECK_LIBS) $(VTERM_LIBS)

check_LIBRARIES = tests/libsupport.a
check_PROGRAMS = $(test_programs)
TESTS = $(test_programs)

libdriftty_a_SOURCES = \
	src/ai/difficulty.c \
	src/ai/field.c \
	src/ai/heading.c \
	src/ai/hunter.c \
	src/ai/hunter_pilot.c \
	src/ai/pursuit_autopilot.c \
	src/ai/racing_line.c \
	src/audio/options.c \
	src/base/buckets.c \
	src/base/buffer.c \
	src/base/error.c \
	src/base/geometry.c \
	src/base/grid.c \
	src/base/hash.c \
	src/base/memory.c \
	src/base/number.c \
	src/base/rng.c \
	src/base/spelling.c \
	src/base/text.c \
	src/base/trig.c \
	src/game/car.c \
	src/game/collision.c \
	src/game/drift.c \
	src/game/item.c \
	src/game/progress.c \
	src/game/pursuit.c \
	src/game/pursuit_gun.c \
	src/game/pursuit_wave.c \
	src/game/rescue.c \
	src/game/roster.c \
	src/game/rules.c \
	src/game/track_mesh.c \
	src/game/world.c \
	src/game/world_hash.c \
	src/input/axis.c \
	src/input/bindings.c \
	src/input/button.c \
	src/input/compass.c \
	src/input/controls.c \
	src/input/forecast.c \
	src/input/gamepad.c \
	src/input/guided.c \
	src/input/help.c \
	src/input/options.c \
	src/input/pad.c \
	src/input/pedals.c \
	src/input/seat.c \
	src/nav/delaunay.c \
	src/nav/funnel.c \
	src/nav/lattice.c \
	src/nav/mesh.c \
	src/nav/outline.c \
	src/nav/path.c \
	src/nav/place.c \
	src/nav/search.c \
	src/os/clock.c \
	src/os/file.c \
	src/os/log.c \
	src/os/paths.c \
	src/physics/body.c \
	src/physics/overlap.c \
	src/physics/space.c \
	src/race/medals.c \
	src/race/race.c \
	src/settings/config.c \
	src/settings/settings.c \
	src/settings/table.c \
	src/store/catalog.c \
	src/store/ini.c \
	src/store/ini_encoding.c \
	src/store/ini_write.c \
	src/store/json.c \
	src/store/records.c \
	src/store/records_print.c \
	src/store/records_result.c \
	src/store/records_sheet.c \
	src/store/svg.c \
	src/store/track_file.c \
	src/store/track_json.c \
	src/store/track_keys.c \
	src/store/track_write.c \
	src/term/canvas.c \
	src/term/channel.c \
	src/term/decode.c \
	src/term/governor.c \
	src/term/key.c \
	src/term/pacer.c \
	src/term/painter.c \
	src/term/pairs.c \
	src/term/palette.c \
	src/term/parser.c \
	src/term/signals.c \
	src/term/squeeze.c \
	src/term/term.c \
	src/term/tty.c \
	src/track/arena.c \
	src/track/arena_generator.c \
	src/track/bubble.c \
	src/track/circuit.c \
	src/track/fault.c \
	src/track/gates.c \
	src/track/layout.c \
	src/track/passage.c \
	src/track/query.c \
	src/track/source.c \
	src/track/spline.c \
	src/track/tiles.c \
	src/track/trace.c \
	src/track/track.c \
	src/track/validate.c \
	src/track/verge.c \
	src/track/walls.c \
	src/view/camera.c \
	src/view/livery.c \
	src/view/options.c

noinst_HEADERS = \
	include/driftty/ai/difficulty.h \
	include/driftty/ai/field.h \
	include/driftty/ai/gains.h \
	include/driftty/ai/heading.h \
	include/driftty/ai/hunter.h \
	include/driftty/ai/hunter_pilot.h \
	include/driftty/ai/pursuit_autopilot.h \
	include/driftty/ai/racing_line.h \
	include/driftty/audio/audio.h \
	include/driftty/audio/options.h \
	include/driftty/audio/wav.h \
	include/driftty/base/buckets.h \
	include/driftty/base/buffer.h \
	include/driftty/base/error.h \
	include/driftty/base/geometry.h \
	include/driftty/base/grid.h \
	include/driftty/base/hash.h \
	include/driftty/base/memory.h \
	include/driftty/base/number.h \
	include/driftty/base/rng.h \
	include/driftty/base/scalar.h \
	include/driftty/base/spelling.h \
	include/driftty/base/text.h \
	include/driftty/base/trig.h \
	include/driftty/base/vec.h \
	include/driftty/game/car.h \
	include/driftty/game/collision.h \
	include/driftty/game/command.h \
	include/driftty/game/drift.h \
	include/driftty/game/event.h \
	include/driftty/game/item.h \
	include/driftty/game/progress.h \
	include/driftty/game/pursuit.h \
	include/driftty/game/pursuit_gun.h \
	include/driftty/game/pursuit_wave.h \
	include/driftty/game/rescue.h \
	include/driftty/game/roster.h \
	include/driftty/game/rules.h \
	include/driftty/game/track_mesh.h \
	include/driftty/game/world.h \
	include/driftty/input/axis.h \
	include/driftty/input/bindings.h \
	include/driftty/input/button.h \
	include/driftty/input/compass.h \
	include/driftty/input/controls.h \
	include/driftty/input/forecast.h \
	include/driftty/input/gamepad.h \
	include/driftty/input/guided.h \
	include/driftty/input/help.h \
	include/driftty/input/options.h \
	include/driftty/input/pad.h \
	include/driftty/input/pedals.h \
	include/driftty/input/seat.h \
	include/driftty/nav/delaunay.h \
	include/driftty/nav/funnel.h \
	include/driftty/nav/lattice.h \
	include/driftty/nav/mesh.h \
	include/driftty/nav/outline.h \
	include/driftty/nav/path.h \
	include/driftty/nav/place.h \
	include/driftty/nav/search.h \
	include/driftty/os/clock.h \
	include/driftty/os/file.h \
	include/driftty/os/log.h \
	include/driftty/os/paths.h \
	include/driftty/physics/body.h \
	include/driftty/physics/overlap.h \
	include/driftty/physics/space.h \
	include/driftty/race/ghost.h \
	include/driftty/race/medals.h \
	include/driftty/race/playback.h \
	include/driftty/race/race.h \
	include/driftty/race/recording.h \
	include/driftty/race/replay.h \
	include/driftty/settings/config.h \
	include/driftty/settings/settings.h \
	include/driftty/store/catalog.h \
	include/driftty/store/ghost_file.h \
	include/driftty/store/ini.h \
	include/driftty/store/ini_encoding.h \
	include/driftty/store/json.h \
	include/driftty/store/records.h \
	include/driftty/store/records_sheet.h \
	include/driftty/store/replay_file.h \
	include/driftty/store/replay_folder.h \
	include/driftty/store/shipped.h \
	include/driftty/store/svg.h \
	include/driftty/store/track_file.h \
	include/driftty/store/track_json.h \
	include/driftty/store/track_keys.h \
	include/driftty/term/canvas.h \
	include/driftty/term/channel.h \
	include/driftty/term/decode.h \
	include/driftty/term/governor.h \
	include/driftty/term/key.h \
	include/driftty/term/pacer.h \
	include/driftty/term/painter.h \
	include/driftty/term/pairs.h \
	include/driftty/term/palette.h \
	include/driftty/term/parser.h \
	include/driftty/term/signals.h \
	include/driftty/term/squeeze.h \
	include/driftty/term/status.h \
	include/driftty/term/term.h \
	include/driftty/term/tty.h \
	include/driftty/track/arena.h \
	include/driftty/track/arena_generator.h \
	include/driftty/track/bubble.h \
	include/driftty/track/circuit.h \
	include/driftty/track/fault.h \
	include/driftty/track/gates.h \
	include/driftty/track/layout.h \
	include/driftty/track/passage.h \
	include/driftty/track/query.h \
	include/driftty/track/source.h \
	include/driftty/track/spline.h \
	include/driftty/track/tiles.h \
	include/driftty/track/trace.h \
	include/driftty/track/track.h \
	include/driftty/track/validate.h \
	include/driftty/track/verge.h \
	include/driftty/track/walls.h \
	include/driftty/view/backdrop.h \
	include/driftty/view/camera.h \
	include/driftty/view/livery.h \
	include/driftty/view/minimap.h \
	include/driftty/view/options.h \
	include/driftty/view/stroke.h \
	include/driftty/view/view.h

shipped_tracks = \
	tracks/floe.track \
	tracks/foundry.track \
	tracks/oval.track \
	tracks/pinball.track

tests_libsupport_a_SOURCES = \
	tests/support/emulator.c \
	tests/support/emulator.h \
	tests/support/link.c \
	tests/support/link.h \
	tests/support/model_keyboard.c \
	tests/support/model_keyboard.h \
	tests/support/model_player.c \
	tests/support/model_player.h \
	tests/support/nav_scene.c \
	tests/support/nav_scene.h \
	tests/support/pty.c \
	tests/support/pty.h \
	tests/support/screen.c \
	tests/support/screen.h \
	tests/support/suite.c \
	tests/support/suite.h \
	tests/support/text_file.c \
	tests/support/text_file.h

test_programs = \
	tests/nav/lattice_test \
	tests/nav/mesh_test \
	tests/nav/path_test \
	tests/nav/search_test \
	tests/settings/config_test \
	tests/settings/settings_test \
	tests/store/ini_test \
	tests/store/records_result_test \
	tests/store/records_test \
	tests/term/term_test

bench_programs = \
	tests/bench/nav_bench \
	tests/bench/records_bench
