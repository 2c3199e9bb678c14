test_programs += \
	tests/e2e/defaults_test \
	tests/e2e/editor_test \
	tests/e2e/examples_test \
	tests/e2e/host_test \
	tests/e2e/import_test \
	tests/e2e/kiosk_test \
	tests/e2e/layouts_test \
	tests/e2e/multiplexer_test \
	tests/e2e/play_test \
	tests/e2e/release_test \
	tests/e2e/replay_test \
	tests/e2e/rooms_test \
	tests/e2e/scripts_test \
	tests/e2e/settings_test \
	tests/e2e/sound_test \
	tests/e2e/ssh_kiosk_test \
	tests/e2e/ssh_test \
	tests/e2e/terminal_test \
	tests/e2e/tmux_test \
	tests/e2e/visitors_test
