/* What backs a claim up, and whether a new cluster fills the claim again. Manifests show that a backup is
 * asked for, never that it succeeded. Everything lives in the arena that backups_open is given. */
#pragma once

#include "kube/object.h"

/* A workload that mounts the claim, and the name of the pod volume or claim template that it does so by. */
struct backup_mount {
    const struct object *workload;
    struct str volume;
};

/* Any pointer may be NULL. */
struct backup_question {
    struct str namespace, name;
    const struct owner *owner;
    const struct node *request; /* a claim or a claim template */
    const struct object *maker; /* a StatefulSet, or an operator's resource */
    struct str class_name;      /* with the default class filled in, if that is known */
    const struct object *class, *volume;
    const struct backup_mount *mounts;
    size_t mount_count;
};

/* A backup or a restore that cannot work. */
struct backup_fault {
    const struct object *object; /* NULL for the claim that was asked about */
    const struct node *node;
    const char *message, *remedy;
};

struct backup_faults {
    struct backup_fault *at;
    size_t len, cap;
};

struct backup_answer {
    const char *backup;    /* KIND/NAME, or the text of the annotation; NULL if the claim has none */
    const char *restore;   /* KIND/NAME of what fills the claim on a new cluster, or NULL */
    const char *no_backup; /* why a backup that seems to cover the claim does not count, or NULL */
    const char *no_restore;
    const struct object *backed_up_by, *restored_by; /* NULL for an annotation */
    /* What the backup writes to. NULL if that is not in sight, and so taken to work. */
    const struct object *store;
    VEC(const char *) assumptions;
    struct backup_faults faults;
};

/* A name in a backup tool's object. */
struct backup_reference {
    struct path path; /* of the name */
    const char *group, *kind;
    struct str namespace, name;
};

struct backup_references {
    struct backup_reference *at;
    size_t len, cap;
};

struct backups;

/* `are_apart` tells whether two owners apply to different clusters, and may be NULL. */
struct backups *backups_open(struct arena *arena,
                             bool (*are_apart)(const struct owner *, const struct owner *));
/* Takes objects of any kind: the tools' own, and the workloads, Namespaces, ConfigMaps and Secrets that hold
 * their settings. Add the manifests before a dump: an object of a dump counts only if no manifest has its
 * name, and restores nothing, since a new cluster lacks it. */
void backups_add(struct backups *backups, const struct objects *objects);
/* Nothing may be added after the first of these calls. */
struct backup_answer backups_ask(struct backups *backups, const struct backup_question *claim);
/* The faults that one object has whatever claims there are. */
struct backup_faults backups_examine(struct backups *backups, const struct object *object);
/* Whether there is an object of this name, in the cluster that `owner` applies to. */
bool backups_have(const struct backups *backups, const struct owner *owner,
                  const struct backup_reference *reference);

/* The claims and the other objects that a backup tool's object, or a claim's data source, names. */
struct backup_references backup_references_of(struct arena *arena, const struct object *object);

/* What a lock keeps so that the answers stay the same. Of a tool's object it is these fields, or NULL for an
 * object that decides no backup. */
struct node *backup_locked_fields(struct arena *arena, const struct object *object);
/* Whether a tool reads an annotation, a class parameter, a flag or an environment variable of this name. */
bool backup_setting_is_read(struct str name);
/* Whether the claims of this API group's resources are scratch space for a backup or a restore. */
bool backup_group_has_scratch(struct str group);
