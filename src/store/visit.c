/* Each login holds locks on the file `online`, which end with its process: one on a slot that has
 * its visitor's id and its process id, and past the slots one that counts its visitor and one its
 * address. */
#include "driftty/store/visit.h"

#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

#include "driftty/base/hash.h"
#include "driftty/base/number.h"
#include "driftty/base/scalar.h"
#include "driftty/base/text.h"
#include "driftty/store/leaderboard.h"

#define DIGITS "0123456789"
#define LOGOUT_S 3.0

enum { MAX_LOGINS = 4, MAX_WRONG_CODES = 5, MAX_PEOPLE = 20000, LONG_ABSENCE_DAYS = 30 };
enum { MAX_USED_MIB = 2048, MIN_FREE_MIB = 100, HOUR_S = 3600 };
enum { SLOT_BYTES = 2 * sizeof(uint64_t), COUNTERS = 100000, CODE_HALF = 100000, MINUTE_S = 60 };
enum { ONLINE_MODE = 0600 };

static struct flock slot_lock(int slot)
{
    return (struct flock){.l_type = F_WRLCK, .l_start = slot * SLOT_BYTES, .l_len = SLOT_BYTES};
}

/* Locks one of `count` slots from `first` on. Returns it, or -1. */
static int take_slot(int online, int first, int count)
{
    for (int slot = first; slot < first + int_min(count, VISITS_MAX); slot++) {
        const struct flock lock = slot_lock(slot);
        if (fcntl(online, F_SETLK, &lock) == 0)
            return slot;
    }
    return -1;
}

/* Whether fewer than `most` logins had those bytes. The slots are far past the file's end. */
static bool count_login(int online, const void *bytes, size_t size, int most)
{
    uint64_t hash = HASH_START;
    hash_bytes(&hash, bytes, size);
    return take_slot(online, (1 + (int)(hash % COUNTERS)) * VISITS_MAX, most) >= 0;
}

static void write_slot(const struct visit *visit)
{
    const uint64_t ids[] = {visit->visitor.id, (uint64_t)getpid()};
    (void)!pwrite(visit->online, ids, SLOT_BYTES, visit->slot * SLOT_BYTES);
}

/* A slot that has just changed hands still has the ids of its last holder. */
bool visit_next_login(const struct visit *visit, struct login *login)
{
    while (login->slot < VISITS_MAX) {
        struct flock lock = slot_lock(login->slot++);
        uint64_t ids[2];
        if (pread(visit->online, ids, SLOT_BYTES, lock.l_start) != SLOT_BYTES)
            return false;
        if (fcntl(visit->online, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK &&
            ids[1] == (uint64_t)lock.l_pid) {
            login->visitor = ids[0];
            login->process = lock.l_pid;
            return true;
        }
    }
    return false;
}

bool visit_sees(const struct visit *visit, uint64_t visitor)
{
    for (struct login login = {0}; visit_next_login(visit, &login);)
        if (login.visitor == visitor)
            return true;
    return false;
}

void visit_watch(struct visit *visit)
{
    *visit = (struct visit){.online = open(visitors_path("online").text, O_RDWR | O_CLOEXEC)};
}

void visit_identify(struct visit *visit, const char *key)
{
    *visit = (struct visit){.online = -1};
    if (!key)
        return;
    visit->key = visitor_hash("key", key);
    if (visitor_find(visit->key, &visit->visitor))
        return;
    visit->visitor =
        (struct visitor){.id = strtoull(text_format("%.16s", visit->key.text).text, NULL, 16)};
}

/* Makes the visit that visitor's, with its key among theirs. */
static bool save(struct visit *visit, struct visitor visitor, struct error *error)
{
    if (!visitor_check_ban(&visitor, error))
        return false;
    if (!visitor_has_hash(&visitor, visit->key)) {
        if (visitor.key_count == VISITOR_MAX_KEYS)
            return error_set(error, "a visitor can have at most %d keys", VISITOR_MAX_KEYS);
        visitor.keys[visitor.key_count++] = visit->key;
    }
    visitor.last = clock_today();
    if (!visitor_save(&visitor, error))
        return false;
    visit->visitor = visitor;
    write_slot(visit);
    return true;
}

static bool go_online(struct visit *visit, const char *address, int max_visitors,
                      struct error *error)
{
    const uint64_t id = visit->visitor.id;
    const int from_address = (max_visitors + 1) / 2;
    if (id && !count_login(visit->online, &id, sizeof id, MAX_LOGINS))
        return error_set(error, "you have %d logins here, which is the limit", MAX_LOGINS);
    if ((visit->slot = take_slot(visit->online, 0, max_visitors)) < 0)
        return error_set(error, "this arcade is full, at its limit of %d; try again soon",
                         max_visitors);
    write_slot(visit);
    return !address || count_login(visit->online, address, strlen(address), from_address) ||
           error_set(error, "this arcade is full for your address, at its limit of %d",
                     from_address);
}

/* An arcade that cannot write still lets people play. */
bool visit_start(struct visit *visit, const char *address, int max_visitors, struct error *error)
{
    uint64_t hash = HASH_START;
    hash_bytes(&hash, address, address ? strlen(address) : 0);
    visit->origin = (uint16_t)(address ? hash : visit->visitor.id);
    paths_make_folder(visitors_path("").text, NULL);
    visit->online = open(visitors_path("online").text, O_RDWR | O_CREAT | O_CLOEXEC, ONLINE_MODE);
    if (visit->online >= 0 && !go_online(visit, address, max_visitors, error))
        return false;
    struct file_lock lock;
    if (visit->visitor.name[0] && visitors_lock(&lock, NULL)) {
        visit->visitor = visitor_load(visit->visitor.id);
        visit->visitor.visits++;
        if (visit->visitor.name[0])
            save(visit, visit->visitor, NULL);
        file_unlock(&lock);
    }
    return visitor_check_ban(&visit->visitor, error);
}

void visit_end(struct visit *visit)
{
    if (visit->online >= 0)
        close(visit->online);
    visit->online = -1;
}

/* Measuring looks at every file, so the result is kept for the rest of the hour. */
static int used_mib(void)
{
    const struct path path = visitors_path("size");
    const struct formatted_text hour = text_format("%lld ", (long long)time(NULL) / HOUR_S);
    struct buffer kept = {0};
    file_read(path.text, sizeof hour, &kept, NULL);
    const char *number = text_after(buffer_text(&kept), hour.text);
    int mib = 0;
    if (!number || !number_parse_int(number, &mib)) {
        mib = (int)(file_folder_bytes(visitors_path("").text) >> 20);
        const struct formatted_text line = text_format("%s%d", hour.text, mib);
        file_save(path.text, line.text, strlen(line.text), NULL);
    }
    buffer_free(&kept);
    return mib;
}

bool visitors_have_space(struct error *error)
{
    if (used_mib() >= MAX_USED_MIB)
        return error_set(error, "the arcade holds %d MiB, which is its limit", MAX_USED_MIB);
    struct statvfs disk;
    return statvfs(visitors_path("").text, &disk) != 0 ||
           (uint64_t)disk.f_bavail * disk.f_frsize >> 20 >= MIN_FREE_MIB ||
           error_set(error, "the arcade's disk has less than %d MiB free", MIN_FREE_MIB);
}

bool visit_may_use_name(const struct visit *visit, const char *name, struct error *error)
{
    struct visitor owner;
    return !visitor_find(visitor_hash("name", name), &owner) || owner.id == visit->visitor.id ||
           error_set(error, "%s is someone else's name here", name);
}

/* The game gives these to people with no name, and a room numbers those who have the same one. */
static bool check_name_can_be_owned(const char *name, struct error *error)
{
    const struct name_key key = text_name_key(name);
    const char *last_word = strrchr(key.text, ' ');
    if (last_word && !last_word[1 + strspn(last_word + 1, DIGITS)])
        return error_set(error, "a name cannot end in a blank and a number");
    return (key.text[0] && !visit_is_code(name) && !text_same_name(name, "Guest") &&
            !text_same_name(name, "Player") && !text_same_name(name, "You")) ||
           error_set(error, "nobody can own the name \"%s\"", name);
}

static bool remove_visitor(const struct visitor *visitor, struct error *error)
{
    return leaderboards_update(visitor->id, true, error) && visitor_delete(visitor, error) &&
           (!visitor->banned || visitor_save(visitor, error));
}

/* Whether they have long been absent, and have neither a record nor a career to lose. A banned
 * visitor stays, so that the ban holds. */
static bool is_replaceable(uint64_t id)
{
    struct visitor visitor;
    return visitor_read(id, &visitor, NULL) && visitor.last.text[0] && !visitor.banned &&
           date_day_number(clock_today()) - date_day_number(visitor.last) > LONG_ABSENCE_DAYS &&
           !file_exists(visitor_path(id, "records").text) &&
           !file_exists(visitor_path(id, "progress.career").text);
}

/* In a full arcade, whom a newcomer can replace; or 0. This may read everyone's file, so it is done
 * before the lock is taken. */
static uint64_t find_replaceable(void)
{
    struct file_list people = file_list_folders(visitors_path("visitors").text);
    uint64_t found = 0;
    for (int i = 0; people.count >= MAX_PEOPLE && i < people.count && !found; i++) {
        const uint64_t id = strtoull(people.names[i], NULL, 16);
        found = is_replaceable(id) ? id : 0;
    }
    file_list_free(&people);
    return found;
}

static bool make_space_for_one_more(uint64_t replaced, struct error *error)
{
    struct file_list people = file_list_folders(visitors_path("visitors").text);
    const bool full = people.count >= MAX_PEOPLE;
    file_list_free(&people);
    if (!full)
        return true;
    if (!is_replaceable(replaced))
        return error_set(error, "this arcade knows %d people, which is its limit", MAX_PEOPLE);
    const struct visitor visitor = visitor_load(replaced);
    return remove_visitor(&visitor, error);
}

bool visit_take_name(struct visit *visit, const char *name, struct error *error)
{
    if (!visit->key.text[0])
        return visit_may_use_name(visit, name, error);
    const bool is_new = !visit->visitor.name[0];
    if (!check_name_can_be_owned(name, error) || (is_new && !visitors_have_space(error)))
        return false;
    const uint64_t replaced = is_new ? find_replaceable() : 0;
    struct file_lock lock;
    if (!visitors_lock(&lock, error))
        return false;
    struct visitor visitor; /* another login with this key may have been put on file meanwhile */
    const bool known = visitor_find(visit->key, &visitor);
    if (!known)
        visitor = visitor_load(visit->visitor.id);
    text_copy(visitor.name, sizeof visitor.name, name);
    visitor.visits += is_new;
    const bool taken = visit_may_use_name(visit, name, error) &&
                       (known || visitor.key_count == 0 || visitor_has_hash(&visitor, visit->key) ||
                        error_set(error, "this key is too like another; use a new one")) &&
                       (known || make_space_for_one_more(replaced, error)) &&
                       save(visit, visitor, error);
    file_unlock(&lock);
    return taken;
}

/* People type a code with its dash, with a blank or with neither. */
static struct sha256 hash_code(const char *code)
{
    char digits[NAME_SIZE] = "";
    for (size_t length = 0; *code && length < sizeof digits - 1; code++)
        if (strchr(DIGITS, *code))
            digits[length++] = *code;
    return visitor_hash("code", digits);
}

bool visit_is_code(const char *text)
{
    return strlen(text) > VISIT_CODE_SIZE / 2 && !text[strspn(text, DIGITS "- ")];
}

bool visit_make_code(struct visit *visit, char code[VISIT_CODE_SIZE], struct error *error)
{
    struct file_lock lock;
    if (!visitors_lock(&lock, error))
        return false;
    const uint64_t random = clock_fresh_seed();
    snprintf(code, VISIT_CODE_SIZE, "%05" PRIu64 "-%05" PRIu64, random / CODE_HALF % CODE_HALF,
             random % CODE_HALF);
    struct visitor visitor = visitor_load(visit->visitor.id);
    visitor.code = hash_code(code);
    visitor.code_until = (int)(time(NULL) / MINUTE_S) + VISIT_CODE_MINUTES;
    const bool made = save(visit, visitor, error);
    file_unlock(&lock);
    return made;
}

bool visit_use_code(struct visit *visit, const char *code, struct error *error)
{
    if (!visit->key.text[0])
        return error_set(error, "a code adds an SSH key, and you came without one");
    if (visit->wrong_codes == MAX_WRONG_CODES)
        return error_set(error, "that is too many wrong codes for one visit");
    struct file_lock lock;
    if (!visitors_lock(&lock, error))
        return false;
    struct visitor owner = {0};
    bool used = false;
    if (visitor_find(visit->key, &owner)) {
        error_set(error, "this key already belongs to %s", owner.name);
    } else if (!visitor_find(hash_code(code), &owner) || time(NULL) / MINUTE_S > owner.code_until) {
        visit->wrong_codes++;
        error_set(error, "that code is wrong, used, or over %d minutes old", VISIT_CODE_MINUTES);
    } else {
        owner.code.text[0] = '\0';
        owner.visits++;
        used = save(visit, owner, error);
    }
    file_unlock(&lock);
    return used;
}

bool visit_forget(struct visit *visit, struct error *error)
{
    struct file_lock lock;
    if (!visitors_lock(&lock, error))
        return false;
    const struct visitor visitor = visitor_load(visit->visitor.id);
    const bool forgotten = visit_sees(visit, visitor.id)
                               ? error_set(error, "you have another login here; end that first")
                               : remove_visitor(&visitor, error);
    file_unlock(&lock);
    if (forgotten)
        visit->visitor = (struct visitor){0};
    return forgotten;
}

/* A process of another container has no number here. */
int visits_signal(uint64_t visitor, int signal_number)
{
    struct visit host;
    visit_watch(&host);
    int count = 0;
    for (struct login login = {0}; visit_next_login(&host, &login);)
        if ((visitor == VISITS_EVERYONE || login.visitor == visitor) && login.process > 0)
            count += kill(login.process, signal_number) == 0;
    visit_end(&host);
    return count;
}

/* A login saves as it ends, so it must be gone before its files are touched. */
static void end_logins(uint64_t visitor)
{
    visits_signal(visitor, SIGTERM);
    for (const double deadline = clock_now() + LOGOUT_S;
         visits_signal(visitor, 0) > 0 && clock_wait_to_retry(deadline);)
        continue;
    visits_signal(visitor, SIGKILL);
}

bool visitors_apply(enum visitor_action action, const char *name, struct error *error)
{
    struct file_lock lock;
    if (!visitors_lock(&lock, error))
        return false;
    struct visitor visitor;
    bool done = visitor_find(visitor_hash("name", name), &visitor) ||
                error_set(error, "no visitor is called \"%s\"", name);
    if (done && action != VISITOR_UNBAN)
        end_logins(visitor.id);
    if (done && action == VISITOR_REMOVE) {
        done = remove_visitor(&visitor, error);
    } else if (done) {
        visitor.banned = action == VISITOR_BAN;
        done = visitor_save(&visitor, error) && leaderboards_update(visitor.id, false, error);
    }
    file_unlock(&lock);
    return done;
}
