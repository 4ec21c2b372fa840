/* The rendering of one unit. Its function is called from the start again and again, until all that it asks
 * for is there: the outputs of programs, and objects that other units have yet to render. So it reads like
 * a plain sequence of steps, while the programs of all units run side by side. */
#pragma once

#include "repo/repo.h"
#include "repo/run/jobs.h"

#define FLUX_KUSTOMIZE "kustomize.toolkit.fluxcd.io"
#define FLUX_HELM "helm.toolkit.fluxcd.io"
#define FLUX_SOURCE "source.toolkit.fluxcd.io"
#define FLUX_SYSTEM "flux-system"
#define FLUX_MANIFEST "manifest.yaml" /* the Kustomization, among the files that flux build gets */
#define ARGO "argoproj.io"

struct named_tree {
    struct str name; /* a folder on disk, or a commit */
    struct tree *tree;
};

struct renderer {
    struct findings *findings;
    const struct repo_settings *settings;
    const char *root;
    struct str entry; /* from the root */
    struct jobs jobs;
    struct git git;
    bool has_remotes;
    struct strs remotes;
    struct str branch; /* that is checked out, once git has been asked */
    VEC(struct named_tree) trees;
    struct skipping *skipping; /* NULL while every unit is rendered */
    struct dict views;         /* flux/packed.c's own */
    struct notes folders;      /* opaque.c's own */
    struct notes api_versions; /* charts/api_versions.c's own */
};

/* A rendered object, with what only rendering needs to know. */
struct piece {
    struct rendered rendered; /* first */
    struct job *job;          /* that made it, or NULL */
    struct tree_file *file;   /* or NULL */
    uint64_t digest;          /* of a Secret too, though its values are concealed */
};

/* An object that was needed before any unit had rendered it. */
struct wanted {
    struct subject id;
    bool is_early, is_settled;
    const struct piece *guess; /* once settled: its namesake in the pass before, or NULL */
};

/* One pass over one state of the repository. */
struct graph {
    struct renderer *renderer;
    struct arena *arena;
    struct tree *tree;
    const struct graph *before; /* the pass before, or NULL */
    struct table pieces, wanted_by_id;
    VEC(struct wanted *) wanted;
    VEC(struct task *) tasks;
    struct subject own_source; /* the GitRepository that is the checkout, if it has another name */
    struct str own_url, own_branch;
    struct local_charts *local; /* local.c's own */
    size_t generated;           /* bytes that generators and their templates have made, which are limited */
};

/* What one attempt has seen of all that the unit's render can read. reach.h draws the conclusions. */
struct sight {
    struct tree_files files;      /* and folders, each once */
    struct notes noted;           /* the same, by address */
    struct strs texts;            /* what else the render is given */
    struct strs missing;          /* paths that lead nowhere */
    const struct node *variables; /* that postBuild substitutes, or NULL */
    VEC(struct subject) absent;   /* objects that no unit renders */
    uint64_t arguments;           /* a digest of those of its programs */
    bool lacks_object;            /* it waits for another unit */
    bool has_remote_base;
    bool is_bounded;        /* it is known where the unit's files are; else they may be any */
    bool may_be_checkout;   /* its source may be filled from the checkout */
    const char *unmodelled; /* the reason, if it or its source has a field that claimpin does not model */
    uint64_t unmodelled_digest;
};

struct task {
    struct unit unit; /* first */
    struct graph *graph;
    const struct task *parent;
    void (*render)(struct task *task);
    const char *refusal; /* why it is not rendered; its function still runs, to see what it can read */
    size_t wanted_seen;  /* skipping.c's own */
    bool is_done, is_admitted;
    bool is_dry; /* it starts no program: its function runs only to show what the render would be given */

    /* Of the current attempt. */
    bool waits;
    bool is_skipped;        /* it is dry, and has come to its first program */
    bool is_partial;        /* it has a problem, but its objects count */
    bool may_have_children; /* as far as its files tell */
    size_t memory_before;   /* the size of the arena */
    struct sight sight;
    struct digest inputs;
    const char *gap;    /* why the first of its parts was left out, or NULL */
    struct digest gaps; /* the inputs of all such parts */
    size_t gap_count;
};

/* A step whose failure leaves the unit's other objects as they are, such as one of several sources. */
struct task_part {
    struct digest inputs;
    size_t objects;
    bool had_failed;
};

const struct task *task_of(const struct unit *unit);

/* The files of a state, or NULL after reporting. */
struct tree *renderer_tree(struct renderer *renderer, struct repo_state state);

const struct piece *graph_find(const struct graph *graph, const struct subject *id);
/* Makes the object known under this identity, unless one is. */
void graph_add(struct graph *graph, struct subject id, const struct piece *piece);
uint64_t subject_hash(const struct subject *id);
bool subject_equal(const struct subject *a, const struct subject *b);
/* Whether it is a claim, or has claim templates. */
bool rendered_makes_claims(const struct rendered *object);

/* Gives the reason why the unit is not examined, unless it has one. Returns false. */
bool task_fail(struct task *task, const char *format, ...) PRINTF(2, 3);
/* Whether it has failed or waits. Looking things up may go on, so that `inputs` covers them. */
bool task_halts(const struct task *task);
/* Fails if this attempt, or all rendering, has reached its limit on memory. */
bool task_has_memory(struct task *task);
/* `settings` is what tells the part from others, besides the files that it reads. */
struct task_part task_begin_part(struct task *task, const struct node *settings);
/* If the part has failed, the task goes on without it, and the unit is examined in part. */
void task_end_part(struct task *task, struct task_part part);
/* A digest of its manifest, less the fields that cannot matter to storage. */
struct digest task_digest_manifest(const struct task *task);
/* Notes the fields of a source or of other settings that claimpin does not model. `whose` names them. */
void task_survey_fields(struct task *task, const struct node *root, const char *whose);
/* Its manifest's spec, or NULL. */
const struct node *task_spec(const struct task *task);
bool task_builds_with_flux(const struct task *task);

bool char_is_in_name(char c);
/* Whether the word stands in the text, and not as a part of a longer name. */
bool text_has_word(struct str text, struct str word);
/* Whether the text speaks of something that may lead to any file of the checkout. */
bool text_leads_on(struct str text);
/* Sets `may_have_children` if it does. */
void task_note_text(struct task *task, struct str text);
/* An object of any unit, or NULL if there is none. It counts among the task's inputs. */
const struct piece *task_find(struct task *task, struct str kind, struct str namespace, struct str name);
/* The same for a source that the render can do without. The task does not wait for it: if it turns up later,
 * the graph is walked again. */
const struct piece *task_peek(struct task *task, struct subject id);
/* The finished job, or NULL if the task halts. Its files count among the task's inputs either way. */
struct job *task_run(struct task *task, struct job *wish);
/* The file or folder, read; or NULL after failing. `who` names it, for the reason. */
struct tree_file *task_read(struct task *task, struct tree_found found, const char *who, struct str path);
