libdriftty_a_SOURCES += \
	src/ai/corridor.c \
	src/ai/cyclic_solver.c \
	src/ai/cyclic_solver.h \
	src/ai/difficulty.c \
	src/ai/hunters.c \
	src/ai/item_use.c \
	src/ai/lanes.c \
	src/ai/lanes.h \
	src/ai/line.c \
	src/ai/line.h \
	src/ai/recovery.c \
	src/ai/recovery.h \
	src/ai/rivals.c \
	src/ai/steering.c \
	src/ai/steering.h \
	src/ai/tactics.c \
	src/ai/tactics.h \
	src/ai/traffic.c \
	src/ai/traffic.h

noinst_HEADERS += \
	include/driftty/ai/difficulty.h \
	include/driftty/ai/hunters.h \
	include/driftty/ai/rivals.h

test_programs += \
	tests/ai/cyclic_solver_test \
	tests/ai/heights_test \
	tests/ai/hunters_test \
	tests/ai/item_use_test \
	tests/ai/lanes_test \
	tests/ai/racing_line_test \
	tests/ai/recovery_test \
	tests/ai/rivals_test \
	tests/ai/steering_test \
	tests/ai/tactics_test \
	tests/ai/traffic_test
