libdriftty_a_SOURCES += \
	src/import/csv.c \
	src/import/heights.c \
	src/import/import.c \
	src/import/join.c \
	src/import/json.c \
	src/import/junctions.c \
	src/import/lap.c \
	src/import/polyline.c \
	src/import/road.c \
	src/import/routes.c \
	src/import/stages.h \
	src/import/xml.c

noinst_HEADERS += \
	include/driftty/import/import.h

test_programs += \
	tests/import/import_test
