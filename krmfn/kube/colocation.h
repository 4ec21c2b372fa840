/* What keeps pods on one node, where they can share a ReadWriteOnce volume. */
#pragma once

#include "kube/pod.h"

/* The one node that the pod's nodeName, nodeSelector or node affinity allows, or an empty text. */
struct str pod_only_node(const struct object *workload);
/* Whether its pods must run on the node of the other's pods. The other may be itself. */
bool pod_follows(const struct object *workload, const struct object *other);
/* Whether both must run on the node of the same third pod. Given one workload twice, whether it has any. */
bool pods_follow_alike(const struct object *workload, const struct object *other);

/* A label of nodes on which a pod and a volume cannot agree. */
struct node_conflict {
    struct str key; /* empty if a node may suit both */
    struct str pod_values, volume_values;
};

struct node_conflict pod_volume_conflict(struct arena *arena, const struct object *workload,
                                         const struct node *volume);

/* Whether pods on several nodes never compete for it: it ties them to one node, or no node attaches it. */
bool volume_is_never_contested(const struct node *volume);
/* The same for the volumes of a class. Without its StorageClass, which may be NULL, the name must tell. */
bool class_is_never_contested(struct str name, const struct node *storage_class);
