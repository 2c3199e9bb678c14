libdriftty_a_SOURCES += \
	src/store/catalog.c \
	src/store/container.c \
	src/store/container.h \
	src/store/encoding.c \
	src/store/ghost_file.c \
	src/store/ini.c \
	src/store/leaderboard.c \
	src/store/records.c \
	src/store/records_file.c \
	src/store/replay_file.c \
	src/store/save_order.c \
	src/store/save_order.h \
	src/store/shared_file.c \
	src/store/track_file.c \
	src/store/track_keys.c \
	src/store/track_keys.h \
	src/store/visit.c \
	src/store/visitor.c

noinst_HEADERS += \
	include/driftty/store/catalog.h \
	include/driftty/store/encoding.h \
	include/driftty/store/ghost_file.h \
	include/driftty/store/ini.h \
	include/driftty/store/leaderboard.h \
	include/driftty/store/records.h \
	include/driftty/store/replay_file.h \
	include/driftty/store/shared_file.h \
	include/driftty/store/storage.h \
	include/driftty/store/track_file.h \
	include/driftty/store/visit.h \
	include/driftty/store/visitor.h

test_programs += \
	tests/store/catalog_test \
	tests/store/container_test \
	tests/store/ghost_file_test \
	tests/store/ini_test \
	tests/store/records_result_test \
	tests/store/records_test \
	tests/store/replay_file_test \
	tests/store/replay_folder_test \
	tests/store/track_file_test \
	tests/store/visit_test
