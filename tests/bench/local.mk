bench_programs += \
	tests/bench/arcade_bench \
	tests/bench/cars_bench \
	tests/bench/chase_bench \
	tests/bench/editor_bench \
	tests/bench/encoder_bench \
	tests/bench/hills_bench \
	tests/bench/import_bench \
	tests/bench/ladder_bench \
	tests/bench/layouts_bench \
	tests/bench/link_bench \
	tests/bench/memory_bench \
	tests/bench/nav_bench \
	tests/bench/newcomers_bench \
	tests/bench/online_bench \
	tests/bench/pursuit_bench \
	tests/bench/records_bench \
	tests/bench/replay_bench \
	tests/bench/rivals_bench \
	tests/bench/rooms_bench \
	tests/bench/scale_bench \
	tests/bench/search_bench \
	tests/bench/sim_bench \
	tests/bench/sound_bench \
	tests/bench/steering_bench \
	tests/bench/track_bench \
	tests/bench/view_bench \
	tests/bench/visitors_bench
