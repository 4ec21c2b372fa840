/* How manifests name a source, and which of those names stand for the checkout. */
#pragma once

#include "repo/task.h"

/* What a Flux sourceRef in `namespace` names. */
struct subject source_id(const struct node *reference, struct str namespace);
/* An Application's `sources`, or its `source` as a list of one. */
const struct node *source_list(struct arena *arena, const struct node *spec);
/* HOST/PATH, however the address is written. */
struct str source_plain_url(struct arena *arena, struct str url);
/* A path from a source's root, with no slash in front. */
struct str source_path(struct str path);
/* A path up to the folder in which its first wildcard or template stands. */
struct str source_fixed_part(struct str path);

/* Works out, from the objects that the entry gave, which source is the checkout. */
void source_recognise(struct graph *graph, const struct unit *unit);
/* Whether a Kustomization or an Application applies the entry itself. */
bool source_is_entry(struct graph *graph, const struct rendered *object);
/* Whether the checkout has a remote, or the repository shows its own address. */
bool source_knows_own_url(struct graph *graph);
/* Without "refs/heads/". */
struct str source_plain_branch(struct str ref);
bool source_is_main_branch(struct str branch);
/* Whether the working tree stands for this branch. */
bool source_has_own_branch(struct graph *graph, struct str branch);
/* Whether the checkout has a remote of this address. */
bool source_is_remote(struct graph *graph, struct str url);
bool source_has_own_url(struct graph *graph, struct str url);
bool source_has_own_name(const struct graph *graph, const struct subject *id);
