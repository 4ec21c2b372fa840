#include "guard/children.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "repo/rules.h"
#include "source/file.h"

enum { CHUNK = 64 * 1024, SIGNALLED = 128, NOT_STARTED = 127 };

const struct rule rule_program_failed = {
    .id = "program-failed",
    .summary = "A program that claimpin helm depends on has failed",
    .explanation =
        "claimpin helm asks helm for the release and kubectl for the claims, and it runs your own "
        "post-renderer. Without their answers it cannot judge the change, so Helm applies nothing.",
    .remedy = "Mend what the program reports, and run the command again.",
    .is_fatal = true,
};

static const int stopping_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

/* A signal handler can reach nothing else. */
static volatile sig_atomic_t wakeup_descriptor = -1;

static void wake_up(int signal)
{
    int cause = errno;
    (void)!write(wakeup_descriptor, &(char){(char)signal}, 1);
    errno = cause;
}

static bool open_pipe(int ends[2])
{
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

bool children_open(struct children *children, struct findings *findings)
{
    int ends[2];
    *children = (struct children){findings, .wakeups = -1};
    /* A pipe that got the number of a closed standard stream would be taken for that stream. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            (void)!open("/dev/null", O_RDWR);
    if (!open_pipe(ends) || fcntl(ends[0], F_SETFL, O_NONBLOCK) != 0 ||
        fcntl(ends[1], F_SETFL, O_NONBLOCK) != 0)
        return report_errno(findings, "make", "a pipe");
    children->wakeups = ends[0];
    wakeup_descriptor = ends[1];
    struct sigaction action = {.sa_handler = wake_up, .sa_flags = SA_RESTART};
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    sigaction(SIGCHLD, &action, NULL);
    for (size_t i = 0; i < COUNT(stopping_signals); i++) {
        struct sigaction old;
        if (sigaction(stopping_signals[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN) /* as under nohup */
            sigaction(stopping_signals[i], &action, NULL);
    }
    return true;
}

static void signal_all(const struct children *children, int signal)
{
    for (size_t i = 0; i < children->all.len; i++)
        if (children->all.at[i]->id)
            kill(children->all.at[i]->id, signal);
}

void children_close(struct children *children)
{
    signal_all(children, SIGTERM);
    for (size_t i = 0; i < children->all.len; i++) {
        struct child *child = children->all.at[i];
        for (size_t k = 0; k < child->channels.len; k++) {
            channel_close(child->channels.at[k]);
            buf_free(&child->channels.at[k]->received);
        }
        if (child->id)
            waitpid(child->id, NULL, 0);
    }
}

void channel_close(struct channel *channel)
{
    if (channel->descriptor >= 0)
        close(channel->descriptor);
    channel->descriptor = -1;
}

void channel_send(struct channel *channel, struct str text)
{
    channel->unsent = text;
    channel->is_sending = true;
}

const char *channel_path(struct arena *arena, const struct channel *channel)
{
    return str_format(arena, "/dev/fd/%d", channel->theirs).ptr;
}

/* Moves as much as it can without waiting. Past the size limit, the child gets a broken pipe and fails. */
static void move_text(struct channel *channel)
{
    struct buf *received = &channel->received;
    while (channel->descriptor >= 0 && (channel->is_sending || !channel->is_outgoing)) {
        ssize_t moved = 0;
        if (channel->is_outgoing && channel->unsent.len)
            moved = write(channel->descriptor, channel->unsent.ptr, channel->unsent.len);
        else if (!channel->is_outgoing && received->len <= SOURCE_MAX_BYTES)
            moved = read(channel->descriptor, buf_reserve(received, CHUNK), CHUNK);
        if (moved < 0 && errno == EAGAIN)
            return;
        if (moved <= 0)
            channel_close(channel);
        else if (channel->is_outgoing)
            channel->unsent = str_slice(channel->unsent, (size_t)moved, channel->unsent.len);
        else
            received->len += (size_t)moved;
    }
}

/* What a child has started may hold its pipes open for good, so they are closed when the child ends. */
static void attend(struct child *child)
{
    int status = 0;
    bool has_ended = waitpid(child->id, &status, WNOHANG) == child->id;
    for (size_t i = 0; i < child->channels.len; i++) {
        move_text(child->channels.at[i]);
        if (has_ended)
            channel_close(child->channels.at[i]);
    }
    if (has_ended) {
        child->id = 0;
        child->status = WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED + WTERMSIG(status);
    }
}

static void exchange(struct children *children)
{
    for (char signal; read(children->wakeups, &signal, 1) == 1;) {
        if (signal != SIGCHLD) {
            children->interruption = (unsigned char)signal;
            signal_all(children, signal);
        }
    }
    for (size_t i = 0; i < children->all.len; i++)
        if (children->all.at[i]->id)
            attend(children->all.at[i]);
}

bool children_are_interrupted(struct children *children)
{
    exchange(children);
    return children->interruption;
}

void children_step(struct children *children)
{
    struct arena scratch = {0};
    VEC(struct pollfd) watched = {0};
    VEC_PUSH(&scratch, watched, (struct pollfd){children->wakeups, POLLIN});
    for (size_t i = 0; i < children->all.len; i++) {
        const struct child *child = children->all.at[i];
        for (size_t k = 0; child->id && k < child->channels.len; k++) {
            const struct channel *channel = child->channels.at[k];
            if (channel->is_sending || !channel->is_outgoing)
                VEC_PUSH(&scratch, watched,
                         (struct pollfd){channel->descriptor, channel->is_outgoing ? POLLOUT : POLLIN});
        }
    }
    poll(watched.at, watched.len, -1);
    arena_free(&scratch);
    exchange(children);
}

struct child *child_new(struct children *children, const char *program)
{
    struct arena *arena = children->findings->arena;
    struct child *child = arena_copy(arena, &(struct child){children, .status = NOT_STARTED}, sizeof *child);
    VEC_PUSH(arena, child->words, program);
    VEC_PUSH(arena, children->all, child);
    return child;
}

void child_add(struct child *child, const char *const *words)
{
    for (; *words; words++)
        VEC_PUSH(child->all->findings->arena, child->words, *words);
}

struct channel *child_channel(struct child *child, bool is_outgoing, int as)
{
    struct arena *arena = child->all->findings->arena;
    int ends[2] = {-1, -1};
    if (!open_pipe(ends) || fcntl(ends[is_outgoing], F_SETFL, O_NONBLOCK) != 0)
        report_errno(child->all->findings, "make", "a pipe");
    struct channel *channel = NEW(arena, struct channel);
    *channel = (struct channel){ends[is_outgoing], ends[!is_outgoing], as, is_outgoing};
    VEC_PUSH(arena, child->channels, channel);
    return channel;
}

void child_capture(struct child *child)
{
    channel_close(child_channel(child, true, STDIN_FILENO));
    child->output = child_channel(child, false, STDOUT_FILENO);
    child->errors = child_channel(child, false, STDERR_FILENO);
}

/* Returns, with the cause in errno, only if it fails. */
static void execute(struct arena *arena, struct paths words)
{
    (void)signal(SIGPIPE, SIG_DFL);
    (void)signal(SIGXFSZ, SIG_DFL);
    VEC_PUSH(arena, words, NULL);
    execvp(words.at[0], (char *const *)words.at);
}

static bool report_not_started(struct findings *findings, const char *program, int cause)
{
    findings_add(findings, &rule_program_missing, ERROR, NOWHERE, "cannot start %s: %s", program,
                 cause == ENOENT && !strchr(program, '/') ? "it is not on PATH" : strerror(cause));
    return false;
}

void program_take_over(struct findings *findings, struct paths words)
{
    execute(findings->arena, words);
    report_not_started(findings, words.at[0], errno);
}

/* In the new process. The cause of a failure goes back by `failure`. */
static _Noreturn void become(const struct child *child, int failure)
{
    bool is_ready = true;
    for (size_t i = 0; i < child->channels.len; i++) {
        const struct channel *channel = child->channels.at[i];
        is_ready &=
            (channel->as < 0 ? fcntl(channel->theirs, F_SETFD, 0) : dup2(channel->theirs, channel->as)) >= 0;
    }
    for (size_t i = 0; i < child->environment.len; i++)
        is_ready &= putenv((char *)child->environment.at[i]) == 0;
    if (is_ready)
        execute(child->all->findings->arena, child->words);
    (void)!write(failure, &(int){errno}, sizeof(int));
    _exit(NOT_STARTED);
}

bool child_start(struct child *child)
{
    struct findings *findings = child->all->findings;
    int failure[2];
    if (findings_are_fatal(findings) || children_are_interrupted(child->all))
        return false;
    if (!open_pipe(failure))
        return report_errno(findings, "make", "a pipe");
    pid_t id = fork();
    if (id == 0)
        become(child, failure[1]);
    int cause = id < 0 ? errno : 0;
    child->id = id < 0 ? 0 : id;
    close(failure[1]);
    (void)!read(failure[0], &cause, sizeof cause);
    close(failure[0]);
    for (size_t i = 0; i < child->channels.len; i++)
        close(child->channels.at[i]->theirs);
    return !cause || report_not_started(findings, child->words.at[0], cause);
}

bool child_wait(struct child *child)
{
    while (child->id)
        children_step(child->all);
    return child->status == 0;
}

bool child_report(const struct child *child, const char *what)
{
    struct findings *findings = child->all->findings;
    if (child->all->interruption || findings_are_fatal(findings))
        return false;
    struct str last = str_format(findings->arena, "%s exited with %d", child->words.at[0], child->status);
    struct str errors = child->errors ? buf_view(&child->errors->received) : STR("");
    for (struct str line; !str_starts(last, "Error") && str_next_part(&errors, '\n', &line);)
        last = str_or(str_trim(line), last);
    return findings_fail(findings, &rule_program_failed, NOWHERE, "cannot %s: %.*s", what, SV(last));
}
