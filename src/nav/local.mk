libdriftty_a_SOURCES += \
	src/nav/delaunay.c \
	src/nav/delaunay.h \
	src/nav/lattice.c \
	src/nav/lattice.h \
	src/nav/mesh.c \
	src/nav/outline.c \
	src/nav/outline.h \
	src/nav/path.c \
	src/nav/search.c \
	src/nav/search.h

noinst_HEADERS += \
	include/driftty/nav/mesh.h \
	include/driftty/nav/path.h

test_programs += \
	tests/nav/lattice_test \
	tests/nav/mesh_test \
	tests/nav/path_test \
	tests/nav/search_test
