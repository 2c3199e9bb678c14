libdriftty_a_SOURCES += \
	src/import/csv.c \
	src/import/geojson.c \
	src/import/import.c \
	src/import/lap.c \
	src/import/lap.h \
	src/import/polyline.c \
	src/import/polyline.h \
	src/import/road.c \
	src/import/road.h \
	src/import/routes.c \
	src/import/routes.h \
	src/import/xml.c

noinst_HEADERS += \
	include/driftty/import/import.h

test_programs += \
	tests/import/import_test
