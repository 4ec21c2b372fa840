#include "repo/run/sweeper.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "repo/files/disk.h"
#include "source/file.h"
#include "source/paths.h"

enum { MAX_TRIES = 50 };

/* The socket ends when claimpin does. The sweeper has a session and a name of its own, so that a signal to
 * claimpin's group or name misses it. */
static _Noreturn void sweep(const char *folder, int socket, pid_t *running, size_t width)
{
    setsid();
    prctl(PR_SET_NAME, "sweeper");
    for (pid_t id; recv(socket, &id, sizeof id, MSG_WAITALL) == sizeof id;) {
        size_t at = 0;
        while (at + 1 < width && running[at] != (id < 0 ? -id : 0))
            at++;
        running[at] = id < 0 ? 0 : id;
    }
    for (size_t i = 0; i < width; i++)
        if (running[i])
            kill(-running[i], SIGKILL);
    /* A program that is being killed may still make a file. */
    disk_remove_all(folder);
    for (size_t i = 0; i < MAX_TRIES && access(folder, F_OK) == 0; i++) {
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
        disk_remove_all(folder);
    }
    _exit(0);
}

bool sweeper_start(struct findings *findings, struct sweeper *sweeper, size_t width)
{
    struct arena *arena = findings->arena;
    const char *base = str_or(str_of(getenv("TMPDIR")), STR("/tmp")).ptr;
    const char *resolved = path_resolve(arena, base);
    struct str pattern = str_format(arena, "%s/claimpin-XXXXXX", resolved ? resolved : base);
    pid_t *running = arena_zeroed(arena, width, sizeof *running);
    if (!(sweeper->folder = mkdtemp(arena_copy(arena, pattern.ptr, pattern.len + 1))))
        return report_errno(findings, "make a folder in", base);
    int ends[] = {-1, -1};
    bool ok =
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0 && (sweeper->process = fork()) >= 0;
    if (ok && !sweeper->process) {
        close(ends[0]);
        sweep(sweeper->folder, ends[1], running, width);
    }
    if (!ok) {
        report_errno(findings, "start a render in", sweeper->folder);
        rmdir(sweeper->folder);
        close(ends[0]);
    }
    close(ends[1]);
    sweeper->socket = ends[0];
    return ok;
}

void sweeper_note(const struct sweeper *sweeper, pid_t program)
{
    send(sweeper->socket, &program, sizeof program, MSG_NOSIGNAL);
}

void sweeper_finish(const struct sweeper *sweeper)
{
    close(sweeper->socket);
    waitpid(sweeper->process, NULL, 0);
}
