libdriftty_a_SOURCES += \
	src/career/career.c \
	src/career/career_file.c \
	src/career/contest.c \
	src/career/daily.c \
	src/career/leaderboards.c \
	src/career/lesson.c

noinst_HEADERS += \
	include/driftty/career/career.h \
	include/driftty/career/daily.h \
	include/driftty/career/leaderboards.h \
	include/driftty/career/lesson.h

test_programs += \
	tests/career/career_file_test \
	tests/career/career_test \
	tests/career/contest_test \
	tests/career/leaderboards_test \
	tests/career/lesson_test
