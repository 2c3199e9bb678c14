libdriftty_a_SOURCES += \
	src/view/car_layer.c \
	src/view/follow_camera.c \
	src/view/layers.h \
	src/view/object_layer.c \
	src/view/sprite.c \
	src/view/track_layer.c \
	src/view/view.c

noinst_HEADERS += \
	include/driftty/view/view.h

test_programs += \
	tests/view/car_layer_test \
	tests/view/follow_camera_test \
	tests/view/heights_test \
	tests/view/object_layer_test \
	tests/view/sprite_test \
	tests/view/track_layer_test \
	tests/view/view_test
