libdriftty_a_SOURCES += \
	src/game/car.c \
	src/game/car_model.c \
	src/game/collision.c \
	src/game/corner.c \
	src/game/drift.c \
	src/game/gearbox.c \
	src/game/item.c \
	src/game/laps.c \
	src/game/pursuit.c \
	src/game/roster.c \
	src/game/rules.c \
	src/game/splits.c \
	src/game/track_mesh.c \
	src/game/world.c \
	src/game/world_hash.c

noinst_HEADERS += \
	include/driftty/game/car.h \
	include/driftty/game/car_model.h \
	include/driftty/game/corner.h \
	include/driftty/game/drift.h \
	include/driftty/game/event.h \
	include/driftty/game/item.h \
	include/driftty/game/laps.h \
	include/driftty/game/pursuit.h \
	include/driftty/game/roster.h \
	include/driftty/game/rules.h \
	include/driftty/game/splits.h \
	include/driftty/game/track_mesh.h \
	include/driftty/game/world.h

test_programs += \
	tests/game/boost_test \
	tests/game/car_test \
	tests/game/collision_test \
	tests/game/corner_test \
	tests/game/drift_test \
	tests/game/gearbox_test \
	tests/game/gun_test \
	tests/game/item_test \
	tests/game/knockout_test \
	tests/game/laps_test \
	tests/game/pursuit_test \
	tests/game/heights_test \
	tests/game/splits_test \
	tests/game/track_mesh_test \
	tests/game/world_test
