libdriftty_a_SOURCES += \
	src/nav/mesh.c \
	src/nav/outline.c \
	src/nav/path.c \
	src/nav/search.c \
	src/nav/search.h \
	src/nav/triangulation.c \
	src/nav/triangulation.h

noinst_HEADERS += \
	include/driftty/nav/mesh.h \
	include/driftty/nav/path.h

test_programs += \
	tests/nav/lattice_test \
	tests/nav/mesh_test \
	tests/nav/path_test \
	tests/nav/search_test
