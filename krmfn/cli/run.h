/* The steps that commands share: read, analyse, record edits, apply and verify, check, report, write once. */
#pragma once

#include "cli/options.h"
#include "edit/apply.h"

struct run {
    struct arena arena;
    struct findings findings;
    struct options options;
    rule_list rules;
    struct files files;
    struct input input, with, live, from;
    struct policy policy;
    struct str default_namespace; /* for a policy that names none */
    struct scene scene;
    const struct texts *unseen; /* see struct stock */
    struct analysis analysis;
    struct edited_list resource_list;
    struct carry *carry; /* NULL unless the input is carried over */
    bool may_carry, writes_patches;
    struct report_part part; /* a command may set it */
    size_t findings_saved;   /* to the report file, plus one; 0 before it is written */
};

/* Call it first. */
void run_open(struct run *run, rule_list rules);
void run_close(struct run *run);
/* Reports a wrong call, and returns false. */
bool run_refuse(struct run *run, const char *message, const char *remedy);

/* Reads the -f files as they are, the arguments as parts of a repository, or else standard input. */
void run_read_input(struct run *run);
/* The same, as a dump that `command` makes. NULL if it is unreadable, empty or inconsistent. */
const struct snapshot *run_read_dump(struct run *run, const char *command);
/* Reads the policy with its flags, --with and --live, and sets the scene. False if anything so far was
 * unreadable. */
bool run_read_context(struct run *run);
/* The two halves of run_read_context, for a command that needs the policy before it has its input. */
void run_read_policy(struct run *run);
bool run_read_scene(struct run *run);
/* Only decides, for analysis_outcome. It keeps no edit and no finding. */
void run_on_trial(struct run *run);
/* Decides, records the edits and runs the checks. For STAGE_EDITED it also applies and verifies the edits.
 * Only the findings that hold at `stage` are kept. */
void run_analyse(struct run *run, enum stage stage);
/* The same, where the caller says whether to report the updates that the dump would reject. */
void run_check(struct run *run, enum stage stage, bool compares_with_dump);
/* The same, with the findings settled. On an error it returns false, and no file has a splice. */
bool run_edit(struct run *run);
/* Reads the input and its context, and edits. */
bool run_filter(struct run *run);

/* Applies `ignore` and `strict`, and saves the report file. Call it before writing anything else:
 * it returns false if there is an error. */
bool run_settle(struct run *run);
/* Shows the findings, and saves the report file if they have changed. */
void run_report(struct run *run, bool on_stdout);
/* Writes the text to standard output and frees it. */
bool run_print(struct run *run, struct buf *text);
/* Writes the input files, with their splices, to standard output as one stream. */
bool run_print_manifests(struct run *run);
/* A line for the user that is no finding. It is left out under -q and in other formats than text. */
void run_say(struct run *run, const char *verb, const char *path);
