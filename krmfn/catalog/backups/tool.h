/* The descriptor of a backup tool, and the lookups that descriptors share. To add a tool, write NAME.c with a
 * `const struct backup_tool backup_tool_NAME`, and put a folder of fixtures in tests/catalog/backups. */
#pragma once

#include "base/dict.h"
#include "catalog/backups/backups.h"
#include "kube/names.h"

struct backup_kind {
    const char *group, *kind;
    /* The dotted paths that decide `backup`, which a lock keeps. A path leads through every item of a list.
     * NULL for a kind that a lock does not need. */
    const char *const *locked;
    bool is_populator; /* a claim that names one in its dataSourceRef waits until it exists */
};

/* A field that names another object, in the namespace that stands beside the name or else in its own. */
struct backup_link {
    const char *kind;
    const char *const *field; /* "[]" stands for every item of a list */
    const char *target_group, *target_kind;
};

#define A_CLAIM "", "PersistentVolumeClaim"
#define UNGUARDED_RESTORE \
    "the restore ends before the workload writes to the claim; nothing holds the workload back"

/* One question while the tools answer it. */
struct inquiry {
    struct arena *arena;
    const struct backups *backups;
    const struct backup_question *claim;
    const struct node *labels, *annotations, *spec; /* of the claim */
    struct backup_answer answer;
};

/* How a tool's objects come to cover a claim. Where several tools do, the most direct one is named. */
enum backup_reach { REACH_NAMED, REACH_SELECTED, REACH_NONE, REACH_COUNT };

struct backup_tool {
    const char *name; /* of its folder of fixtures */
    const char *title;
    const char *repository, *version; /* NULL for what claimpin defines itself */
    const char *const *files;
    /* For the manual, in Markdown. */
    const char *backed_up, *restored;
    const char *const *notes;

    enum backup_reach reach;
    const char
        *scratch_group; /* an API group whose resources make claims only for the time of a job, or NULL */
    const struct backup_kind *kinds; /* the objects that it reads; ends in an empty one */
    const struct backup_link *links; /* likewise, or NULL */
    const char *const *settings;     /* see backup_setting_is_read */

    /* Each is optional. `file` runs once for each object of its kinds, when all can be found by name. */
    void (*file)(struct backups *backups, const struct object *object);
    void (*find_backup)(struct inquiry *inquiry);
    void (*find_restore)(struct inquiry *inquiry);
    /* Gets objects of every kind. */
    void (*examine)(const struct backups *backups, const struct object *object, struct backup_faults *faults);
};

/* In the order of their reach, and then of their names. Ends in NULL. */
const struct backup_tool *const *backup_tools_in_order(struct arena *arena);

struct backups {
    struct arena *arena;
    bool (*are_apart)(const struct owner *, const struct owner *);
    const struct backup_tool *const *tools; /* in order */
    struct dict filed;
    struct notes *parsed; /* from a scalar to the tree that its text holds */
    struct notes *made;   /* from an operator's resource to its claims */
    struct objects unfiled;
};

/* An empty namespace is an unknown one. It matches any other, but only where no exact match exists. */
struct backup_key {
    const char *topic;
    struct str namespace, name, detail;
};

#define EVERY_NAMESPACE STR("*")

struct backup_cursor {
    const struct backups *backups;
    const struct owner *owner;
    const struct link *link;
};

void backups_file(struct backups *backups, struct backup_key key, const struct object *object);
/* The objects under a key that are applied to the same cluster as `owner` applies to. */
struct backup_cursor backups_filed(const struct backups *backups, const struct owner *owner,
                                   struct backup_key key);
const struct object *backups_next(struct backup_cursor *cursor);
const struct object *backups_first(const struct backups *backups, const struct owner *owner,
                                   struct backup_key key);
/* The key under which every object of a tool's kinds is filed. */
struct backup_key backup_name_key(const char *group, const char *kind, struct str namespace, struct str name);

/* Files an object under one label that its selector requires, so that it is offered to few others. */
void backups_file_selector(struct backups *backups, const char *topic, struct str namespace,
                           const struct node *selector, const struct object *object);
/* Offers `accepts` the objects whose selectors may match the labels, until it accepts one. */
const struct object *inquiry_select(struct inquiry *inquiry, const char *topic, struct str namespace,
                                    const struct node *labels,
                                    bool (*accepts)(struct inquiry *, const struct object *));

struct str backup_group_of(struct str api_version);
bool backup_object_is(const struct object *object, const char *group, const char *kind);
/* KIND/NAME. */
const char *backup_title(struct arena *arena, const struct object *object);
bool backup_is_on(const struct node *flag);
/* On, or a variable that may turn out to be. */
bool backup_may_be_on(const struct node *flag);
bool backup_list_has(const struct node *list, struct str text);
/* The YAML or JSON in a scalar, or NULL. Each scalar is parsed once. */
const struct node *backups_parse(const struct backups *backups, const struct node *scalar);
/* Whether a container of the workload turns on a flag, or an environment variable if one is given. */
bool backup_workload_turns_on(const struct object *workload, const char *flag, const char *variable);
/* Whether the mount is by a pod that keeps running. */
bool backup_mount_runs(const struct backup_mount *mount);
const struct node *backup_pod_annotations(const struct object *workload);
void backup_fault(struct arena *arena, struct backup_faults *faults, const struct object *object,
                  const struct node *node, const char *remedy, const char *format, ...) PRINTF(6, 7);

const struct object *inquiry_find(const struct inquiry *inquiry, const char *group, const char *kind,
                                  struct str namespace, struct str name);
/* The object of this kind that the claim's dataSourceRef names, for a populator to fill the claim from. */
const struct object *inquiry_populator(struct inquiry *inquiry, const char *group, const char *kind);
/* Returns whether this is the claim's first backup, which is the one that is named. */
bool inquiry_backed_up(struct inquiry *inquiry, const struct object *by);
/* `seed` is NULL if the restore reads the claim's own backup, and otherwise says what it reads. */
bool inquiry_restored(struct inquiry *inquiry, const struct object *by, const char *seed);
/* These two keep the first reason, and return false. The reason follows the title of `by`. */
bool inquiry_no_backup(struct inquiry *inquiry, const struct object *by, const char *format, ...)
    PRINTF(3, 4);
bool inquiry_no_restore(struct inquiry *inquiry, const struct object *by, const char *format, ...)
    PRINTF(3, 4);
void inquiry_assume(struct inquiry *inquiry, const char *assumption);
/* Notes the assumption that an object store outlives the cluster, if its URL leads to a Service. */
void inquiry_assume_store(struct inquiry *inquiry, struct str url);
/* Notes the assumption that the claim is in the object's namespace, if one of the two names none. */
void inquiry_assume_namespace(struct inquiry *inquiry, const struct object *object);
