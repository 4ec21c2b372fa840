/* The steps of inventory_complete, in the order that they run, and what they share. */
#pragma once

#include "claims/inventory.h"

/* What the makers' steps remember between them. Zero is the start. */
struct makers {
    struct dict stems;       /* from TEMPLATE-SET to the set and its template */
    struct dict autoscalers; /* from a set's namespace and name to its autoscalers */
    struct dict written; /* from the name of an operator's claim that has a manifest too, to its made_claim */
    struct dict prefixes; /* from each start of a name that ends in a hyphen, to the dump's claims */
    bool has_prefixes;
    size_t from_templates;
};

void makers_index(const struct inventory *inventory, struct makers *makers);
/* Adds the claims that a StatefulSet or an operator's resource makes. */
void maker_expand(struct inventory *inventory, struct makers *makers, struct item *maker);
/* Finds the maker of each claim that is written out, or that only the dump has. */
void makers_link(struct inventory *inventory, const struct makers *makers);
/* The same two for an operator's resource. */
void resource_expand(struct inventory *inventory, struct makers *makers, struct item *resource);
void resource_link(struct inventory *inventory, const struct makers *makers, struct claim_record *record);
void inventory_find_mounts(struct inventory *inventory);
void inventory_find_volumes(struct inventory *inventory);
/* The same for one claim that no PV can be waiting for. */
void record_find_volume(const struct inventory *inventory, struct claim_record *record);

/* Adds a claim that has no manifest. `wanted` is what its maker asks for, and `live` may be NULL. */
struct claim_record *inventory_add_made(struct inventory *inventory, const struct object *wanted,
                                        const struct object *live);
/* The same for a maker, unless the claim has a record already. */
struct claim_record *inventory_add_for(struct inventory *inventory, const struct item *maker,
                                       const struct object *wanted, struct place place);
/* The claim's manifest, by a name in one of `from`'s fields, or NULL. */
const struct object *inventory_written_claim(const struct inventory *inventory, const struct object *from,
                                             struct str name);
/* Adds a resource that only an ownerReference tells of. */
struct item *inventory_add_implied(struct inventory *inventory, const struct object *resource);

/* Empty for the core group. */
struct str api_group(struct str api_version);
/* The first of these namesakes whose kind is of the same API group as that of `id`, or NULL. */
const struct link *first_of_kind(const struct link *link, const struct subject *id);

/* A dict in which an unknown namespace, on either side, matches any other if nothing matches exactly. */
void names_add(struct arena *arena, struct dict *dict, struct subject id, const void *value);
const struct link *names_find(const struct dict *dict, struct subject id);
