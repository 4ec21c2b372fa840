/* What Helm, Flux, Argo CD and kubectl delete. Each reads only its own markers, and one counts only once it
 * has been applied: give these functions the object as the cluster has it, where that is known. */
#pragma once

#include "kube/object.h"

/* What the program does unless it is told otherwise. Argo CD is taken to prune. */
struct owner applier_defaults(enum applier applier);
/* "Helm", "Flux" and so on. */
const char *applier_name(enum applier applier);
bool applier_is_helm(enum applier applier);
/* The annotation with which it keeps what leaves the manifests, as `KEY: VALUE`. NULL for kubectl. */
const char *applier_keep_marker(enum applier applier);

/* Whether the object's markers make it stay when it leaves the manifests, or when its owner is deleted. */
bool applier_keeps(enum applier applier, const struct object *object);
bool applier_keeps_on_uninstall(enum applier applier, const struct object *object);
/* The value for the annotation `key` that makes it keep the object. Empty if the object has a say already. */
struct str applier_marking(struct arena *arena, enum applier applier, const struct object *object,
                           const char **key);
/* The marker for which it deletes the object to get a rejected change through, or NULL. `object` may be NULL,
 * and APPLIER_UNKNOWN asks about every applier. */
const char *applier_force_marker(enum applier applier, const struct object *object);
/* The annotation that makes the object a hook, or NULL. APPLIER_UNKNOWN asks about every applier. */
const char *applier_hook_marker(enum applier applier, const struct object *object);
/* Whether it deletes that hook at an upgrade: before it makes it again, or once it has run. */
bool applier_deletes_hook(enum applier applier, const struct object *hook);
/* Whether it leaves the object as it is once it exists. */
bool applier_skips_update(enum applier applier, const struct object *next, const struct object *live);
/* The namespace and name of the owner that a dumped object says it has. Either may be empty. */
struct subject applier_marks(enum applier applier, const struct object *live);
/* Whether the dumped object carries the marks of the release, Kustomization or Application [NAMESPACE/]NAME.
 */
bool applier_owns(enum applier applier, struct str name, const struct object *live);

bool object_has_sync_option(const struct object *object, const char *option);
