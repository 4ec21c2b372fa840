/* A repository as its appliers see it: claimpin walks the graph of Flux Kustomizations, HelmReleases and
 * Argo CD Applications, and the real flux, kustomize and helm render each node.
 *
 * Everything lives in the findings' arena. Nothing here writes to the checkout. Secrets come out with their
 * keys alone, but a chart may put a secret value into a pod's containers: print no more than storage. */
#pragma once

#include "kube/owner.h"
#include "source/input.h"
#include "source/paths.h"

struct policy;

struct repo_settings {
    const char *entry;
    struct paths charts, sources, variables; /* as typed: DIR, KIND/NAME=DIR and NAME=VALUE */
    struct paths destinations; /* the names of the one cluster to look at, if there are several */
    struct str kubernetes;     /* for Helm's --kube-version; may be empty */
    enum applier applier;      /* of an entry that does not show it */
    size_t jobs;               /* 0: one for each core */
    struct paths
        entries; /* of the one cluster, from the checkout's root; if empty, `entry` is the only one */
    const struct policy *policy; /* may be NULL */
    bool may_be_empty;           /* the entries are those of a commit, so the working tree may lack them */
    bool is_offline, skips_cache, shows_progress;
};

/* One object, as its applier sends it to the cluster. */
struct rendered {
    struct subject id; /* with the unit's namespace if it names none, even if its kind has no namespace */
    struct str text;   /* one YAML document */
    const struct node *root; /* nothing is folded; its offsets mean nothing */
    const struct unit *unit;

    /* Where a person would edit it. The source is the whole file, named by its path from the root. For what
     * a chart makes, that is its HelmRelease or Application. */
    struct place written;
    /* Its own document in that file. NULL if a chart or a generator makes it, or if the file holds several
     * that it could have come from. */
    const struct document *document;
    /* The file on disk. NULL unless it lies in the working tree of the repository itself. */
    const char *path;
};

/* A source whose files do not follow the revision that it names: --source puts it outside the checkout, where
 * it is the same in every state, or it is a branch, for which the checkout stands. */
struct given_source {
    struct subject id;
    const struct node *revision; /* what this state asks for: Flux's ref, or Argo CD's targetRevision */
    bool is_branch;
    struct str url; /* of a branch */
};

/* A node of the graph, with what it applies. */
struct unit {
    struct owner owner;              /* first, so that unit_of works */
    const struct rendered *manifest; /* the Kustomization, HelmRelease or Application; NULL for the entry */
    struct str namespace;            /* of its objects that name none */
    VEC(struct rendered *) objects;  /* of every kind but CustomResourceDefinition */
    struct str chart, chart_version; /* the version that was used */
    struct str chart_range;          /* what was asked for, if that is no single version */
    struct str before_post_render;   /* of a HelmRelease: what its first postRenderer gets, as one stream */
    VEC(struct given_source) given;
    struct str cluster; /* of an Application, unless --destination has chosen one */
    bool is_elsewhere;  /* --destination leaves its objects out */

    /* Why it was not examined, or NULL. If only some of its objects are unknown, the others are there. */
    const char *unexamined;
    uint64_t gaps; /* a digest of the parts that were left out, if it lacks nothing else; or 0 */
    struct table by_text;
    uint64_t inputs; /* a digest of all that went into it: the same on both sides, the same objects */
};

struct units {
    struct unit **at;
    size_t len, cap;
};

/* One state of the repository. */
struct repo {
    struct units units;      /* a parent before its children; the order does not depend on timing */
    struct units unexamined; /* those of them that were not examined, or only in part */
    struct table by_id;
    size_t skipped; /* units that are empty, since the change does not reach them */
};

/* Text to render in place of a file of the working tree, which need not exist. */
struct repo_edit {
    const char *path; /* as in struct rendered */
    struct str text;
};

/* Which state to render. Zero is the working tree. */
struct repo_state {
    const char *ref; /* a commit, read from Git's objects */
    const struct repo_edit *edits;
    size_t edit_count;
};

/* It remembers each render, so a second state costs only what differs from the first. */
struct renderer;

/* Finds the checkout and checks the settings, and starts no program. Returns NULL after reporting. The
 * settings are borrowed, and `kubernetes` and `applier` may still be set before the first render. */
struct renderer *renderer_open(struct findings *findings, const struct repo_settings *settings);
/* The checkout's root, as an absolute path. */
const char *renderer_root(const struct renderer *renderer);

/* A node that cannot be rendered is no failure and no finding: it is in `unexamined`. False is for a missing
 * program, an unknown commit and the like. At a commit that lacks the entry, the repository is empty. */
bool repo_render(struct renderer *renderer, struct repo_state state, struct repo *repo);
/* The working tree and the commit `ref`. With `may_skip`, it first renders only the units that the change can
 * reach. If those differ in nothing that bears on storage, the others stay empty on both sides. */
bool repo_render_change(struct renderer *renderer, const char *ref, bool may_skip, struct repo *now,
                        struct repo *old);
/* Reports a --destination to which no Application goes in either state. `old` may be empty. */
bool repo_has_destinations(const struct renderer *renderer, const struct repo *now, const struct repo *old);

/* Reads the objects into `input`, each with its owner. Each is a file of its own, which has the name and
 * shows the line of the place where it is written. */
void repo_read(const struct repo *repo, struct input *input, enum origin origin);
void unit_read(const struct unit *unit, struct input *input, enum origin origin);

/* For an owner that a repository gave. */
const struct unit *unit_of(const struct owner *owner);
/* Whether the two are known to apply to different clusters. Either may be NULL, or a plain stream's. */
bool owners_are_apart(const struct owner *a, const struct owner *b);
/* What an object was read from, or NULL if it came from no repository. */
const struct rendered *repo_rendered(const struct object *object);
/* The unit of this kind, namespace and name, or NULL. */
const struct unit *repo_unit(const struct repo *repo, const struct subject *id);
/* For an owner from another state: the unit that was not examined here and may hold its objects, which is
 * its namesake or, without one, that of the nearest of its parents. If NULL, what is missing is gone. */
const struct unit *repo_hides(const struct repo *repo, const struct owner *owner);

/* The notice chart-version for each unit whose chart was chosen from a range. */
void repo_report_versions(const struct repo *repo, struct findings *findings);
