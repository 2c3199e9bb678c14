libdriftty_a_SOURCES += \
	src/chase/camera.c \
	src/chase/car_shape.c \
	src/chase/car_sprite.c \
	src/chase/chase.c \
	src/chase/ground.c \
	src/chase/labels.c \
	src/chase/landmark_models.c \
	src/chase/landmarks.c \
	src/chase/layers.h \
	src/chase/objects.c \
	src/chase/projection.c \
	src/chase/road_ground.c \
	src/chase/road_structures.c \
	src/chase/roadside.c \
	src/chase/sky.c

noinst_HEADERS += \
	include/driftty/chase/chase.h

test_programs += \
	tests/chase/camera_test \
	tests/chase/chase_test \
	tests/chase/sizes_test \
	tests/chase/slopes_test \
	tests/chase/landmarks_test \
	tests/chase/visible_test
