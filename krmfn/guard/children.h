/* The user's programs, run side by side. Unlike a render of a repository, each has the user's environment,
 * terminal and process group, so credentials, prompts and Ctrl-C work as they do without claimpin. Text goes
 * to and from them by pipes alone, so that no Secret reaches a file. */
#pragma once

#include <sys/types.h>

#include "base/buf.h"
#include "base/finding.h"
#include "source/paths.h"

extern const struct rule rule_program_failed;

/* claimpin's end of a pipe. */
struct channel {
    int descriptor; /* -1 once it is closed */
    int theirs, as; /* the child's end, and the number that it gets there */
    bool is_outgoing, is_sending;
    struct str unsent;
    struct buf received;
};

struct child {
    struct children *all;
    struct paths words;       /* the program, which is looked for on PATH, and its arguments */
    struct paths environment; /* NAME=VALUE, over claimpin's own */
    VEC(struct channel *) channels;
    const struct channel *output, *errors; /* after child_capture */
    pid_t id;                              /* 0 unless it runs */
    int status;                            /* as a shell gives it: 128 plus the signal that ended it */
};

struct children {
    struct findings *findings;
    VEC(struct child *) all;
    int wakeups;      /* a byte arrives here for each signal */
    int interruption; /* the signal that asked claimpin to stop, or 0 */
};

/* From here on, a signal that would end claimpin is passed on to every child instead. */
bool children_open(struct children *children, struct findings *findings);
/* Ends the children that still run, and frees what they have sent. */
void children_close(struct children *children);
/* Sleeps until something happens: text moves, a child ends or a signal arrives. */
void children_step(struct children *children);
/* Takes note of a signal that has arrived, without sleeping. */
bool children_are_interrupted(struct children *children);

struct child *child_new(struct children *children, const char *program);
/* `words` ends in NULL. */
void child_add(struct child *child, const char *const *words);
/* A pipe that the child gets as descriptor `as`, or with -1 under the name that channel_path gives. */
struct channel *child_channel(struct child *child, bool is_outgoing, int as);
/* Gives it no input, and collects its output and its errors. */
void child_capture(struct child *child);
bool child_start(struct child *child);
/* Returns whether it succeeded, and reports nothing. */
bool child_wait(struct child *child);
/* Reports that `what` could not be done, with the child's own last word on it. Returns false. */
bool child_report(const struct child *child, const char *what);
/* Replaces claimpin by the program. It returns only after reporting. */
void program_take_over(struct findings *findings, struct paths words);

const char *channel_path(struct arena *arena, const struct channel *channel);
/* Sends the text, which is borrowed, and then closes the channel. */
void channel_send(struct channel *channel, struct str text);
void channel_close(struct channel *channel);
