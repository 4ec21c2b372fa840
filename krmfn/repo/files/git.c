#include "repo/files/git.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/buf.h"
#include "yaml/node.h"

enum { CHUNK = 64 * 1024 };

/* Its input and output are one socket, because reading from a socket can have a time limit. */
static FILE *start(struct git *git, const char *const *arguments, int errors, pid_t *id)
{
    struct arena *arena = git->findings->arena;
    if (!git->program && !git->is_missing)
        git->is_missing = !(git->program = program_find(git->findings, PROGRAM_GIT));
    int ends[2];
    if (git->is_missing || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return NULL;
    struct process process = {git->program, git->root, .input = ends[1], .output = ends[1], .errors = errors};
    for (const char *const *word = KEYS("git", "-c", "core.fsmonitor=false"); *word; word++)
        VEC_PUSH(arena, process.arguments, *word);
    for (; *arguments; arguments++)
        VEC_PUSH(arena, process.arguments, *arguments);
    /* The user's own configuration says which folders are safe. A partial clone must not fetch. */
    process_inherit(arena, &process,
                    KEYS("PATH", "HOME", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM",
                         "GIT_CONFIG_COUNT"));
    for (size_t i = 0; getenv(str_format(arena, "GIT_CONFIG_KEY_%zu", i).ptr); i++)
        process_inherit(arena, &process,
                        KEYS(str_format(arena, "GIT_CONFIG_KEY_%zu", i).ptr,
                             str_format(arena, "GIT_CONFIG_VALUE_%zu", i).ptr));
    VEC_PUSH(arena, process.environment, "GIT_ALLOW_PROTOCOL=none");
    struct timeval limit = {.tv_sec = process_time_limit()};
    setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit);
    *id = process_start(arena, process);
    close(ends[1]);
    FILE *stream = *id < 0 ? NULL : fdopen(ends[0], "r");
    if (!stream)
        close(ends[0]);
    return stream;
}

static struct str read_rest(struct arena *arena, FILE *stream)
{
    struct buf text = {0};
    while (!feof(stream) && !ferror(stream)) {
        char *room = buf_reserve(&text, CHUNK);
        text.len += fread(room, 1, CHUNK, stream);
    }
    return buf_finish(&text, arena);
}

bool git_capture(struct git *git, const char *const *arguments, struct str *output)
{
    struct arena *arena = git->findings->arena;
    pid_t id = 0;
    FILE *errors = tmpfile();
    FILE *stream = errors ? start(git, arguments, fileno(errors), &id) : NULL;
    int status = 1;
    *output = str_of(strerror(errno));
    if (stream) {
        *output = read_rest(arena, stream);
        if (ferror(stream))
            process_kill(id);
        else
            waitpid(id, &status, 0);
        (void)fclose(stream);
        if (status != 0 && fseek(errors, 0, SEEK_SET) == 0)
            *output = str_or(str_trim(read_rest(arena, errors)), STR("git gave no answer"));
    }
    if (errors)
        (void)fclose(errors);
    return status == 0;
}

bool git_list(struct git *git, struct str ref, struct str *listing)
{
    const char *name = str_copy(git->findings->arena, ref).ptr;
    return git_capture(git, KEYS("ls-tree", "-r", "-z", "--full-tree", "--end-of-options", name), listing);
}

bool git_is_usable(struct git *git)
{
    struct findings unreported = {.arena = git->findings->arena};
    return folder_has(unreported.arena, str_of(git->root), ".git") &&
           (git->program || (git->program = program_find(&unreported, PROGRAM_GIT)));
}

bool git_list_index(struct git *git, struct str *listing)
{
    return git_capture(git, KEYS("ls-files", "-t", "-s", "-z"), listing);
}

bool git_list_ignored(struct git *git, struct str *listing)
{
    return git_capture(
        git, KEYS("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"), listing);
}

static void stop(struct git_server *server)
{
    if (!server->answers)
        return;
    (void)fclose(server->answers);
    process_kill(server->id);
    server->answers = NULL;
}

/* The first line of the answer, or nothing. `request` ends in a line break. */
static struct str ask(struct git *git, struct git_server *server, const char *const *arguments,
                      struct str request)
{
    if (!server->answers) {
        int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
        if (nowhere < 0)
            return STR("");
        server->answers = start(git, arguments, nowhere, &server->id);
        close(nowhere);
    }
    char line[128];
    if (server->answers && send(fileno(server->answers), request.ptr, request.len, MSG_NOSIGNAL) > 0 &&
        fgets(line, sizeof line, server->answers))
        return str_copy(git->findings->arena, str_trim(str_of(line)));
    stop(server);
    return STR("");
}

bool git_read(struct git *git, struct str blob, struct str *text)
{
    struct arena *arena = git->findings->arena;
    struct str header = ask(git, &git->reader, KEYS("cat-file", "--batch=%(objectsize)"),
                            str_format(arena, "%.*s\n", SV(blob)));
    size_t size = 0;
    if (str_to_count(header, &size) && size <= SOURCE_MAX_BYTES) {
        char *bytes = arena_alloc(arena, size + 1);
        *text = (struct str){bytes, size};
        if (fread(bytes, 1, size + 1, git->reader.answers) == size + 1)
            return true;
    }
    stop(&git->reader);
    errno = size > SOURCE_MAX_BYTES ? EFBIG : ENODATA;
    return false;
}

struct str git_hash(struct git *git, struct str path)
{
    struct buf quoted = {0};
    buf_char(&quoted, '"');
    for (size_t i = 0; i < path.len; i++) {
        if (char_in(path.ptr[i], "\"\\\n\r"))
            buf_printf(&quoted, "\\%03o", (unsigned)path.ptr[i]);
        else
            buf_char(&quoted, path.ptr[i]);
    }
    buf_puts(&quoted, "\"\n");
    return ask(git, &git->hasher, KEYS("hash-object", "--no-filters", "--stdin-paths"),
               buf_finish(&quoted, git->findings->arena));
}

static struct str answer(struct git *git, const char *const *arguments)
{
    struct str output;
    return git_is_usable(git) && git_capture(git, arguments, &output) ? str_trim(output) : STR("");
}

struct str git_head(struct git *git)
{
    return answer(git, KEYS("rev-parse", "--verify", "HEAD"));
}

struct str git_branch(struct git *git)
{
    return answer(git, KEYS("branch", "--show-current"));
}

size_t git_distance(struct git *git, struct str ref)
{
    struct arena *arena = git->findings->arena;
    size_t *distance = dict_get(&git->distances, KEY(ref));
    if (distance)
        return *distance;
    distance = NEW(arena, size_t);
    const char *range = str_format(arena, "%.*s..HEAD", SV(ref)).ptr;
    if (!str_to_count(answer(git, KEYS("rev-list", "--count", "--end-of-options", range, "--")), distance))
        *distance = SIZE_MAX;
    dict_add(arena, &git->distances, KEY(ref), distance);
    return *distance;
}

struct strs git_remotes(struct git *git)
{
    struct strs remotes = {0};
    struct str lines;
    if (!folder_has(git->findings->arena, str_of(git->root), ".git") ||
        !git_capture(git, KEYS("config", "--get-regexp", "^remote\\..*\\.url$"), &lines))
        return remotes;
    for (struct str line, key; str_next_part(&lines, '\n', &line);)
        if (str_cut(line, ' ', &key, &line))
            VEC_PUSH(git->findings->arena, remotes, line);
    return remotes;
}

struct git *git_submodule(struct git *git, struct str path)
{
    struct arena *arena = git->findings->arena;
    struct str root = str_format(arena, "%s/%.*s", git->root, SV(path));
    /* A link in its place must not pass another repository off as the submodule. */
    if (!str_is(str_of(path_resolve(arena, root.ptr)), root.ptr) || !folder_has(arena, root, ".git"))
        return NULL;
    struct git *own = NEW(arena, struct git);
    *own = (struct git){git->findings, root.ptr, git->program};
    VEC_PUSH(arena, git->submodules, own);
    return own;
}

void git_close(struct git *git)
{
    stop(&git->reader);
    stop(&git->hasher);
    for (size_t i = 0; i < git->submodules.len; i++)
        git_close(git->submodules.at[i]);
}
