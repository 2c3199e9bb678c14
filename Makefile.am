AM_CPPFLAGS = -I$(srcdir)/include -I$(srcdir)/tests \
	-D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_DARWIN_C_SOURCE \
	-DTEST_SOURCE_DIR='"$(abs_srcdir)"' -DTEST_PROGRAM='"$(abs_builddir)/driftty"' \
	$(CURSES_CFLAGS) $(INIH_CFLAGS) $(SDL_CFLAGS) $(CHECK_CFLAGS) $(VTERM_CFLAGS)
# Fused multiply-adds would make a race differ from one processor to the next.
AM_CFLAGS = -std=c11 -ffp-contract=off -fno-math-errno -Wall -Wextra
ARFLAGS = cr

# The program

bin_PROGRAMS = driftty
driftty_SOURCES = src/cli/main.c
driftty_LDADD = libdriftty.a

noinst_LIBRARIES = libdriftty.a
nodist_libdriftty_a_SOURCES = shipped_tracks.c

shipped_tracks.c: $(shipped_tracks) tracks/embed.sh Makefile
	$(AM_V_GEN)(cd '$(srcdir)' && $(SHELL) tracks/embed.sh $(shipped_tracks)) >$@.new && mv $@.new $@

dist_man_MANS = man/driftty.6 man/driftty-config.5 man/driftty-track.5

bashcompletiondir = $(datadir)/bash-completion/completions
dist_bashcompletion_DATA = src/cli/completion/driftty
zshcompletiondir = $(datadir)/zsh/site-functions
dist_zshcompletion_DATA = src/cli/completion/_driftty

EXTRA_DIST = $(shipped_tracks) tracks/embed.sh bootstrap.sh ARCHITECTURE.md README.md \
	man/picture.svg tests/bench/README.md tests/fixtures tests/fuzz
CLEANFILES = shipped_tracks.c seeds.new races.new $(EXTRA_PROGRAMS)

clean-local:
	rm -rf fuzz

# Tests, benchmarks and tools. Each is a program made from the one file of its name.

LDADD = tests/libsupport.a libdriftty.a $(CHECK_LIBS) $(VTERM_LIBS)
EXTRA_PROGRAMS = $(bench_programs) tests/tools/golden tests/tools/portrait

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

picture: driftty tests/tools/portrait
	tests/tools/portrait '$(srcdir)'

.PHONY: bench fuzz update-golden picture

# The lists of files

libdriftty_a_SOURCES = \
	src/ai/corridor.c \
	src/ai/course.c \
	src/ai/difficulty.c \
	src/ai/driver.c \
	src/ai/field.c \
	src/ai/fit.c \
	src/ai/heading.c \
	src/ai/hunter.c \
	src/ai/hunter_pilot.c \
	src/ai/intent.c \
	src/ai/line.c \
	src/ai/pursuit_autopilot.c \
	src/ai/racing_line.c \
	src/ai/recovery.c \
	src/ai/ring.c \
	src/ai/skill.c \
	src/ai/steering.c \
	src/ai/tactics.c \
	src/ai/traffic.c \
	src/audio/audio.c \
	src/audio/device.c \
	src/audio/dsp.c \
	src/audio/effect.c \
	src/audio/engine.c \
	src/audio/friction.c \
	src/audio/hearing.c \
	src/audio/note.c \
	src/audio/options.c \
	src/audio/output.c \
	src/audio/pulse_probe.c \
	src/audio/relay.c \
	src/audio/synth.c \
	src/audio/wav.c \
	src/base/buckets.c \
	src/base/buffer.c \
	src/base/color.c \
	src/base/error.c \
	src/base/geometry.c \
	src/base/grid.c \
	src/base/hash.c \
	src/base/hints.c \
	src/base/memory.c \
	src/base/number.c \
	src/base/rng.c \
	src/base/spelling.c \
	src/base/text.c \
	src/base/trig.c \
	src/cli/check.c \
	src/cli/commands.c \
	src/cli/config.c \
	src/cli/doctor.c \
	src/cli/dump.c \
	src/cli/edit.c \
	src/cli/flags.c \
	src/cli/interactive.c \
	src/cli/output.c \
	src/cli/play.c \
	src/cli/records.c \
	src/cli/replay.c \
	src/cli/request.c \
	src/cli/sim.c \
	src/cli/tracks.c \
	src/edit/dial.c \
	src/edit/history.c \
	src/edit/lap_log.c \
	src/edit/part.c \
	src/edit/paving.c \
	src/edit/place.c \
	src/edit/sketch.c \
	src/edit/snapshot.c \
	src/export/result_print.c \
	src/export/track_json.c \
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
	src/race/bits.c \
	src/race/cup.c \
	src/race/ghost.c \
	src/race/inspection.c \
	src/race/medals.c \
	src/race/playback.c \
	src/race/race.c \
	src/race/recording.c \
	src/race/reel.c \
	src/race/replay.c \
	src/race/sample.c \
	src/race/tape.c \
	src/session/live_race.c \
	src/session/race_session.c \
	src/session/race_setup.c \
	src/session/track_summary.c \
	src/settings/config.c \
	src/settings/settings.c \
	src/settings/table.c \
	src/store/catalog.c \
	src/store/ghost_file.c \
	src/store/ini.c \
	src/store/json.c \
	src/store/records.c \
	src/store/records_print.c \
	src/store/records_result.c \
	src/store/records_sheet.c \
	src/store/replay_file.c \
	src/store/replay_folder.c \
	src/store/sealed.c \
	src/store/svg.c \
	src/store/telemetry.c \
	src/store/track_file.c \
	src/store/track_keys.c \
	src/store/track_write.c \
	src/term/channel.c \
	src/term/curses_pipe.c \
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
	src/track/crossing.c \
	src/track/fault.c \
	src/track/gates.c \
	src/track/layout.c \
	src/track/passage.c \
	src/track/query.c \
	src/track/source.c \
	src/track/spline.c \
	src/track/tiles.c \
	src/track/track.c \
	src/track/validate.c \
	src/track/verge.c \
	src/track/walls.c \
	src/ui/app.c \
	src/ui/canvas.c \
	src/ui/coach.c \
	src/ui/dialog.c \
	src/ui/editor.c \
	src/ui/editor_commands.c \
	src/ui/editor_drive.c \
	src/ui/editor_map.c \
	src/ui/editor_panels.c \
	src/ui/editor_properties.c \
	src/ui/editor_recovery.c \
	src/ui/editor_save.c \
	src/ui/editor_screen.c \
	src/ui/editor_start.c \
	src/ui/editor_tools.c \
	src/ui/help_screen.c \
	src/ui/intent.c \
	src/ui/list.c \
	src/ui/logo.c \
	src/ui/loop.c \
	src/ui/pause_screen.c \
	src/ui/podium.c \
	src/ui/preferences.c \
	src/ui/race_screen.c \
	src/ui/race_view.c \
	src/ui/records_screen.c \
	src/ui/replay_browser.c \
	src/ui/replay_timeline.c \
	src/ui/replay_viewer.c \
	src/ui/results_screen.c \
	src/ui/results_table.c \
	src/ui/setting_row.c \
	src/ui/settings_about.c \
	src/ui/settings_inputs.c \
	src/ui/settings_menu.c \
	src/ui/settings_preview.c \
	src/ui/settings_rebind.c \
	src/ui/settings_screen.c \
	src/ui/setup_screen.c \
	src/ui/tabs.c \
	src/ui/text_field.c \
	src/ui/title_screen.c \
	src/ui/track_card.c \
	src/ui/track_picker.c \
	src/ui/verdict.c \
	src/view/backdrop.c \
	src/view/board.c \
	src/view/camera.c \
	src/view/chase.c \
	src/view/easel.c \
	src/view/effects.c \
	src/view/fleet.c \
	src/view/floor_plan.c \
	src/view/font.c \
	src/view/gauge.c \
	src/view/lights.c \
	src/view/livery.c \
	src/view/minimap.c \
	src/view/notices.c \
	src/view/options.c \
	src/view/panels.c \
	src/view/pixel.c \
	src/view/pointers.c \
	src/view/props.c \
	src/view/radar.c \
	src/view/readout.c \
	src/view/roadway.c \
	src/view/scenery.c \
	src/view/sprite.c \
	src/view/stroke.c \
	src/view/terrain.c \
	src/view/theme.c \
	src/view/view.c

noinst_HEADERS = \
	include/driftty/ai/corridor.h \
	include/driftty/ai/course.h \
	include/driftty/ai/difficulty.h \
	include/driftty/ai/driver.h \
	include/driftty/ai/field.h \
	include/driftty/ai/fit.h \
	include/driftty/ai/gains.h \
	include/driftty/ai/heading.h \
	include/driftty/ai/hunter.h \
	include/driftty/ai/hunter_pilot.h \
	include/driftty/ai/intent.h \
	include/driftty/ai/line.h \
	include/driftty/ai/pursuit_autopilot.h \
	include/driftty/ai/racing_line.h \
	include/driftty/ai/recovery.h \
	include/driftty/ai/ring.h \
	include/driftty/ai/skill.h \
	include/driftty/ai/steering.h \
	include/driftty/ai/tactics.h \
	include/driftty/ai/traffic.h \
	include/driftty/audio/audio.h \
	include/driftty/audio/device.h \
	include/driftty/audio/dsp.h \
	include/driftty/audio/effect.h \
	include/driftty/audio/engine.h \
	include/driftty/audio/friction.h \
	include/driftty/audio/hearing.h \
	include/driftty/audio/note.h \
	include/driftty/audio/options.h \
	include/driftty/audio/output.h \
	include/driftty/audio/pulse_probe.h \
	include/driftty/audio/relay.h \
	include/driftty/audio/synth.h \
	include/driftty/audio/wav.h \
	include/driftty/base/buckets.h \
	include/driftty/base/buffer.h \
	include/driftty/base/color.h \
	include/driftty/base/error.h \
	include/driftty/base/geometry.h \
	include/driftty/base/grid.h \
	include/driftty/base/hash.h \
	include/driftty/base/hints.h \
	include/driftty/base/memory.h \
	include/driftty/base/number.h \
	include/driftty/base/rng.h \
	include/driftty/base/scalar.h \
	include/driftty/base/spelling.h \
	include/driftty/base/text.h \
	include/driftty/base/trig.h \
	include/driftty/base/vec.h \
	include/driftty/cli/commands.h \
	include/driftty/cli/flags.h \
	include/driftty/cli/interactive.h \
	include/driftty/cli/output.h \
	include/driftty/cli/request.h \
	include/driftty/edit/dial.h \
	include/driftty/edit/history.h \
	include/driftty/edit/lap_log.h \
	include/driftty/edit/part.h \
	include/driftty/edit/paving.h \
	include/driftty/edit/place.h \
	include/driftty/edit/sketch.h \
	include/driftty/edit/snapshot.h \
	include/driftty/export/result_print.h \
	include/driftty/export/track_json.h \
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
	include/driftty/race/bits.h \
	include/driftty/race/cup.h \
	include/driftty/race/ghost.h \
	include/driftty/race/inspection.h \
	include/driftty/race/medals.h \
	include/driftty/race/playback.h \
	include/driftty/race/race.h \
	include/driftty/race/recording.h \
	include/driftty/race/reel.h \
	include/driftty/race/replay.h \
	include/driftty/race/sample.h \
	include/driftty/race/tape.h \
	include/driftty/session/live_race.h \
	include/driftty/session/race_session.h \
	include/driftty/session/race_setup.h \
	include/driftty/session/track_summary.h \
	include/driftty/settings/config.h \
	include/driftty/settings/settings.h \
	include/driftty/store/catalog.h \
	include/driftty/store/ghost_file.h \
	include/driftty/store/ini.h \
	include/driftty/store/json.h \
	include/driftty/store/records.h \
	include/driftty/store/records_sheet.h \
	include/driftty/store/replay_file.h \
	include/driftty/store/replay_folder.h \
	include/driftty/store/sealed.h \
	include/driftty/store/shipped.h \
	include/driftty/store/svg.h \
	include/driftty/store/telemetry.h \
	include/driftty/store/track_file.h \
	include/driftty/store/track_keys.h \
	include/driftty/term/channel.h \
	include/driftty/term/curses_pipe.h \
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
	include/driftty/track/crossing.h \
	include/driftty/track/fault.h \
	include/driftty/track/gates.h \
	include/driftty/track/layout.h \
	include/driftty/track/passage.h \
	include/driftty/track/query.h \
	include/driftty/track/source.h \
	include/driftty/track/spline.h \
	include/driftty/track/tiles.h \
	include/driftty/track/track.h \
	include/driftty/track/validate.h \
	include/driftty/track/verge.h \
	include/driftty/track/walls.h \
	include/driftty/ui/app.h \
	include/driftty/ui/canvas.h \
	include/driftty/ui/coach.h \
	include/driftty/ui/dialog.h \
	include/driftty/ui/editor.h \
	include/driftty/ui/editor_commands.h \
	include/driftty/ui/editor_drive.h \
	include/driftty/ui/editor_map.h \
	include/driftty/ui/editor_panels.h \
	include/driftty/ui/editor_properties.h \
	include/driftty/ui/editor_recovery.h \
	include/driftty/ui/editor_save.h \
	include/driftty/ui/editor_screen.h \
	include/driftty/ui/editor_start.h \
	include/driftty/ui/editor_tools.h \
	include/driftty/ui/help_screen.h \
	include/driftty/ui/intent.h \
	include/driftty/ui/list.h \
	include/driftty/ui/logo.h \
	include/driftty/ui/loop.h \
	include/driftty/ui/pause_screen.h \
	include/driftty/ui/podium.h \
	include/driftty/ui/preferences.h \
	include/driftty/ui/race_screen.h \
	include/driftty/ui/race_view.h \
	include/driftty/ui/records_screen.h \
	include/driftty/ui/replay_browser.h \
	include/driftty/ui/replay_timeline.h \
	include/driftty/ui/replay_viewer.h \
	include/driftty/ui/results_screen.h \
	include/driftty/ui/results_table.h \
	include/driftty/ui/setting_row.h \
	include/driftty/ui/settings_about.h \
	include/driftty/ui/settings_inputs.h \
	include/driftty/ui/settings_menu.h \
	include/driftty/ui/settings_preview.h \
	include/driftty/ui/settings_rebind.h \
	include/driftty/ui/settings_screen.h \
	include/driftty/ui/setup_screen.h \
	include/driftty/ui/tabs.h \
	include/driftty/ui/text_field.h \
	include/driftty/ui/title_screen.h \
	include/driftty/ui/track_card.h \
	include/driftty/ui/track_picker.h \
	include/driftty/ui/verdict.h \
	include/driftty/view/backdrop.h \
	include/driftty/view/board.h \
	include/driftty/view/camera.h \
	include/driftty/view/chase.h \
	include/driftty/view/easel.h \
	include/driftty/view/effects.h \
	include/driftty/view/fleet.h \
	include/driftty/view/floor_plan.h \
	include/driftty/view/font.h \
	include/driftty/view/gauge.h \
	include/driftty/view/ink.h \
	include/driftty/view/lights.h \
	include/driftty/view/livery.h \
	include/driftty/view/minimap.h \
	include/driftty/view/notices.h \
	include/driftty/view/options.h \
	include/driftty/view/panels.h \
	include/driftty/view/pixel.h \
	include/driftty/view/pointers.h \
	include/driftty/view/props.h \
	include/driftty/view/radar.h \
	include/driftty/view/readout.h \
	include/driftty/view/roadway.h \
	include/driftty/view/scenery.h \
	include/driftty/view/sprite.h \
	include/driftty/view/stroke.h \
	include/driftty/view/terrain.h \
	include/driftty/view/theme.h \
	include/driftty/view/view.h

shipped_tracks = \
	tracks/airfield.track \
	tracks/block.track \
	tracks/canyon.track \
	tracks/castle.track \
	tracks/clover.track \
	tracks/dunes.track \
	tracks/floe.track \
	tracks/foundry.track \
	tracks/furnace.track \
	tracks/grandprix.track \
	tracks/hairpins.track \
	tracks/harbour.track \
	tracks/icelake.track \
	tracks/islands.track \
	tracks/meadow.track \
	tracks/oldtown.track \
	tracks/orchard.track \
	tracks/oval.track \
	tracks/pinball.track \
	tracks/rink.track \
	tracks/serpent.track \
	tracks/spiral.track \
	tracks/yard.track

tests_libsupport_a_SOURCES = \
	tests/support/emulator.c \
	tests/support/emulator.h \
	tests/support/golden.c \
	tests/support/golden.h \
	tests/support/headless.c \
	tests/support/headless.h \
	tests/support/link.c \
	tests/support/link.h \
	tests/support/listening.c \
	tests/support/listening.h \
	tests/support/model_fighter.c \
	tests/support/model_fighter.h \
	tests/support/model_hands.c \
	tests/support/model_hands.h \
	tests/support/model_keyboard.c \
	tests/support/model_keyboard.h \
	tests/support/model_player.c \
	tests/support/model_player.h \
	tests/support/monkey.c \
	tests/support/monkey.h \
	tests/support/nav_scene.c \
	tests/support/nav_scene.h \
	tests/support/pty.c \
	tests/support/pty.h \
	tests/support/pursuit_rig.c \
	tests/support/pursuit_rig.h \
	tests/support/quick_race.c \
	tests/support/quick_race.h \
	tests/support/rig.c \
	tests/support/rig.h \
	tests/support/rivals.c \
	tests/support/rivals.h \
	tests/support/screen.c \
	tests/support/screen.h \
	tests/support/shell.c \
	tests/support/shell.h \
	tests/support/sound_server.c \
	tests/support/sound_server.h \
	tests/support/ssh_server.c \
	tests/support/ssh_server.h \
	tests/support/suite.c \
	tests/support/suite.h \
	tests/support/taped_race.c \
	tests/support/taped_race.h \
	tests/support/text_file.c \
	tests/support/text_file.h \
	tests/support/track_check.c \
	tests/support/track_check.h \
	tests/support/tracks.c \
	tests/support/tracks.h \
	tests/support/usage.c \
	tests/support/usage.h \
	tests/support/view_rig.c \
	tests/support/view_rig.h

test_programs = \
	tests/ai/field_test \
	tests/ai/hunter_test \
	tests/ai/pursuit_autopilot_test \
	tests/ai/racing_line_test \
	tests/ai/recovery_test \
	tests/ai/ring_test \
	tests/ai/tactics_test \
	tests/ai/traffic_test \
	tests/audio/audio_test \
	tests/audio/dsp_test \
	tests/audio/hearing_test \
	tests/audio/relay_test \
	tests/audio/synth_test \
	tests/audio/wav_test \
	tests/base/buckets_test \
	tests/base/error_test \
	tests/base/grid_test \
	tests/base/hints_test \
	tests/base/number_test \
	tests/base/rng_test \
	tests/base/spelling_test \
	tests/base/text_test \
	tests/base/trig_test \
	tests/cli/flags_test \
	tests/e2e/editor_test \
	tests/e2e/examples_test \
	tests/e2e/play_test \
	tests/e2e/release_test \
	tests/e2e/replay_test \
	tests/e2e/scripts_test \
	tests/e2e/settings_test \
	tests/e2e/sound_test \
	tests/e2e/ssh_kiosk_test \
	tests/e2e/ssh_test \
	tests/e2e/terminal_test \
	tests/e2e/tmux_test \
	tests/edit/history_test \
	tests/edit/lap_log_test \
	tests/edit/paving_test \
	tests/export/track_json_test \
	tests/game/car_test \
	tests/game/collision_test \
	tests/game/drift_test \
	tests/game/item_test \
	tests/game/progress_test \
	tests/game/pursuit_gun_test \
	tests/game/pursuit_test \
	tests/game/pursuit_wave_test \
	tests/game/track_mesh_test \
	tests/game/world_test \
	tests/input/bindings_test \
	tests/input/compass_test \
	tests/input/controls_test \
	tests/input/gamepad_test \
	tests/input/guided_test \
	tests/input/help_test \
	tests/input/pad_test \
	tests/input/pedals_test \
	tests/input/steering_test \
	tests/nav/lattice_test \
	tests/nav/mesh_test \
	tests/nav/path_test \
	tests/nav/search_test \
	tests/os/clock_test \
	tests/os/file_test \
	tests/os/log_test \
	tests/os/paths_test \
	tests/physics/overlap_test \
	tests/physics/space_test \
	tests/race/cup_test \
	tests/race/ghost_test \
	tests/race/golden_test \
	tests/race/inspection_test \
	tests/race/medals_test \
	tests/race/playback_test \
	tests/race/replay_test \
	tests/race/tape_test \
	tests/session/race_session_test \
	tests/session/race_setup_test \
	tests/settings/config_test \
	tests/settings/settings_test \
	tests/store/catalog_test \
	tests/store/ghost_file_test \
	tests/store/ini_test \
	tests/store/json_test \
	tests/store/records_result_test \
	tests/store/records_test \
	tests/store/replay_file_test \
	tests/store/replay_folder_test \
	tests/store/sealed_test \
	tests/store/svg_test \
	tests/store/telemetry_test \
	tests/store/track_file_test \
	tests/term/key_test \
	tests/term/pacer_test \
	tests/term/painter_test \
	tests/term/palette_test \
	tests/term/parser_test \
	tests/term/term_test \
	tests/track/arena_generator_test \
	tests/track/arena_test \
	tests/track/bubble_test \
	tests/track/circuit_test \
	tests/track/passage_test \
	tests/track/shipped_test \
	tests/track/trace_test \
	tests/track/validate_test \
	tests/ui/editor_screen_test \
	tests/ui/monkey_test \
	tests/ui/race_screen_test \
	tests/ui/records_screen_test \
	tests/ui/replay_browser_test \
	tests/ui/replay_viewer_test \
	tests/ui/results_table_test \
	tests/ui/settings_screen_test \
	tests/ui/setup_screen_test \
	tests/ui/text_field_test \
	tests/ui/title_screen_test \
	tests/ui/verdict_test \
	tests/view/backdrop_test \
	tests/view/board_test \
	tests/view/camera_test \
	tests/view/chase_test \
	tests/view/effects_test \
	tests/view/floor_plan_test \
	tests/view/font_test \
	tests/view/gauge_test \
	tests/view/livery_test \
	tests/view/minimap_test \
	tests/view/notices_test \
	tests/view/panels_test \
	tests/view/pixel_test \
	tests/view/pointers_test \
	tests/view/props_test \
	tests/view/radar_test \
	tests/view/readout_test \
	tests/view/sprite_test \
	tests/view/stroke_test \
	tests/view/theme_test \
	tests/view/view_test

bench_programs = \
	tests/bench/editor_bench \
	tests/bench/link_bench \
	tests/bench/memory_bench \
	tests/bench/nav_bench \
	tests/bench/pursuit_bench \
	tests/bench/records_bench \
	tests/bench/replay_bench \
	tests/bench/rivals_bench \
	tests/bench/sim_bench \
	tests/bench/sound_bench \
	tests/bench/steering_bench \
	tests/bench/track_bench \
	tests/bench/view_bench
