#include "driftty/net/serve.h"

#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/un.h>
#include <time.h>
#include <unistd.h>

#include "driftty/os/file.h"
#include "driftty/room/server.h"
#include "net/transport.h"

#define STANDINGS_EXTENSION ".standings"
#define STANDINGS_KEPT_S (7 * 24 * 60 * 60.0)

enum { STANDINGS_MAX_BYTES = 16 * 1024, STANDINGS_MAX_FILES = 500 };
/* In one turn a peer is sent at most so many pieces of what it is owed. */
enum { WRITES_AT_ONCE = 16 };

struct socket_peer {
    int socket;
    struct room_peer *peer;
    struct buffer unsent;
    bool closed;
};

struct server {
    int listener;
    struct room *room;
    struct socket_peer peers[ROOM_PEERS];
    int count;
    struct buffer in;
    struct path standings_path; /* empty when there are too many files to keep another */
    struct buffer standings;    /* as they are in the file */
};

static void accept_peers(struct server *server, double now)
{
    for (int i = 0; i < ROOM_PEERS; i++) {
        const int socket = descriptor_prepare(accept(server->listener, NULL, NULL));
        if (socket < 0)
            return;
        struct room_peer *peer = room_connect(server->room, now);
        if (peer)
            server->peers[server->count++] = (struct socket_peer){.socket = socket, .peer = peer};
        else
            close(socket);
    }
}

/* In a race nothing can be answered before the next batch of steps, so the server sleeps until
 * then instead of waking for each driver. */
static void wait_and_read(struct server *server, double deadline)
{
    struct pollfd wanted[ROOM_PEERS + 1];
    const int count = server->count;
    for (int i = 0; i < count; i++) {
        const struct socket_peer *peer = &server->peers[i];
        wanted[i] = (struct pollfd){peer->socket, peer->unsent.size ? POLLIN | POLLOUT : POLLIN, 0};
    }
    wanted[count] = (struct pollfd){server->listener, POLLIN, 0};
    if (room_lobby(server->room)->phase == ROOM_RACING)
        poll(NULL, 0, descriptor_timeout(deadline));
    poll(wanted, (nfds_t)count + 1, descriptor_timeout(deadline));

    const double now = clock_now();
    for (int i = 0; i < count; i++) {
        struct socket_peer *peer = &server->peers[i];
        if (!(wanted[i].revents & ~POLLOUT))
            continue;
        buffer_clear(&server->in);
        peer->closed = !descriptor_read(peer->socket, &server->in);
        if (server->in.size > 0)
            room_receive(server->room, peer->peer, server->in.data, server->in.size, now);
    }
    if (wanted[count].revents)
        accept_peers(server, now);
}

static void write_to(struct server *server, struct socket_peer *peer, double now)
{
    peer->closed |= !descriptor_send(peer->socket, &peer->unsent);
    for (int i = 0; i < WRITES_AT_ONCE && !peer->closed && peer->unsent.size == 0; i++) {
        room_output(server->room, peer->peer, now, &peer->unsent);
        if (peer->unsent.size == 0)
            break;
        peer->closed = !descriptor_send(peer->socket, &peer->unsent);
    }
    peer->closed |= room_peer_is_dropped(peer->peer);
}

static void remove_closed(struct server *server, double now)
{
    for (int i = server->count - 1; i >= 0; i--) {
        struct socket_peer *peer = &server->peers[i];
        if (!peer->closed)
            continue;
        room_disconnect(server->room, peer->peer, now);
        close(peer->socket);
        buffer_free(&peer->unsent);
        *peer = server->peers[--server->count];
    }
}

/* The number of the file at that path, or 0. */
static ino_t inode_at(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 ? status.st_ino : 0;
}

/* Removes those past their week, and returns how many are left. */
static int remove_old_standings(const char *folder)
{
    struct file_list files = file_list(folder, STANDINGS_EXTENSION);
    int left = files.count;
    for (int i = 0; i < files.count; i++) {
        const struct path path = paths_join(folder, files.names[i]);
        struct stat status;
        if (stat(path.text, &status) == 0 &&
            difftime(time(NULL), status.st_mtime) > STANDINGS_KEPT_S)
            left -= unlink(path.text) == 0;
    }
    file_list_free(&files);
    return left;
}

/* The socket's name begins with the hash of the room's. */
static void load_standings(struct server *server, const char *socket_path)
{
    const struct path folder = paths_user(PATH_DATA, SERVE_STANDINGS_FOLDER);
    const char *socket_name = strrchr(socket_path, '/') + 1;
    const struct formatted_text name =
        text_format("%.*s" STANDINGS_EXTENSION, (int)strcspn(socket_name, "-"), socket_name);
    const struct path path = paths_join(folder.text, name.text);
    if (remove_old_standings(folder.text) < STANDINGS_MAX_FILES || file_exists(path.text))
        server->standings_path = path;
    if (file_read(path.text, STANDINGS_MAX_BYTES, &server->standings, NULL))
        room_load_standings(server->room, &server->standings);
}

/* There is nobody to tell of a failure, and the evening goes on without the file. */
static void save_standings(struct server *server)
{
    struct buffer fresh = {0};
    room_save_standings(server->room, &fresh);
    const bool changed =
        fresh.size != server->standings.size ||
        memcmp(buffer_text(&fresh), buffer_text(&server->standings), fresh.size) != 0;
    if (changed && fresh.size == 0)
        unlink(server->standings_path.text);
    else if (changed)
        file_save_with_folders(server->standings_path.text, fresh.data, fresh.size, NULL);
    buffer_free(&server->standings);
    server->standings = fresh;
}

static bool may_use_name(uint64_t visitor, const char *name)
{
    return visit_may_use_name(&(struct visit){.visitor.id = visitor}, name, NULL);
}

bool serve_room(int listener, struct error *error)
{
    struct sockaddr_un address = {0}, other;
    socklen_t size = sizeof address - 1, other_size = sizeof other;
    if (getsockname(listener, (struct sockaddr *)&address, &size) != 0 ||
        address.sun_family != AF_UNIX || address.sun_path[0] != '/' ||
        getpeername(listener, (struct sockaddr *)&other, &other_size) == 0)
        return error_set(error, "a room's server is started by \"driftty join\"");
    if (chdir("/") != 0)
        return error_set(error, "a room's server cannot leave its working folder");

    struct server server = {descriptor_prepare(listener), .room = room_new(clock_fresh_seed())};
    const ino_t own_socket = inode_at(address.sun_path);
    room_set_name_check(server.room, may_use_name);
    load_standings(&server, address.sun_path);
    double deadline = 0;
    do {
        wait_and_read(&server, deadline);
        const double now = clock_now();
        remove_closed(&server, now);
        deadline = room_update(server.room, now);
        if (room_lobby(server.room)->phase != ROOM_RACING)
            save_standings(&server);
        for (int i = 0; i < server.count; i++)
            write_to(&server, &server.peers[i], now);
        remove_closed(&server, now);
    } while (!room_is_over(server.room, clock_now()));
    utimes(server.standings_path.text, NULL); /* their week starts now */
    /* A logout empties XDG_RUNTIME_DIR, and the next login may have made the room anew. */
    if (inode_at(address.sun_path) == own_socket)
        unlink(address.sun_path);
    close(listener);
    room_free(server.room);
    buffer_free(&server.in);
    buffer_free(&server.standings);
    return true;
}
