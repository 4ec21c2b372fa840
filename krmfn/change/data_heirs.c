#include "change/data_heirs.h"

#include "change/describe.h"

const struct containers *change_containers(struct arena *scratch, const struct comparison *comparison,
                                           const struct change *workload, bool is_old)
{
    const struct sides *sides = &comparison->sides;
    struct containers *containers = NEW(scratch, struct containers);
    if (!is_old) {
        *containers = containers_of(scratch, workload->next,
                                    (struct surroundings){{sides->next, sides->with, sides->live}},
                                    sides->next->is_whole);
        return containers;
    }
    /* The dump tells best what has run, but a lock has only the mounts. */
    bool is_live_whole = workload->live && sides->live->is_whole && !sides->live->lock;
    const struct object *old = is_live_whole || !workload->applied ? workload->old : workload->applied;
    *containers =
        containers_of(scratch, old, (struct surroundings){{sides->applied, sides->live, sides->with}},
                      is_live_whole || (workload->applied && sides->applied->is_whole));
    return containers;
}

const struct change *change_claim_at(const struct comparison *comparison, const struct container *container,
                                     const struct container_mount *mount, bool is_old)
{
    const struct object *workload = container->workload;
    const struct change *change = notes_get(&comparison->by_object, workload);
    struct str name = pod_mount_claim(workload, mount);
    if (mount->template != NOT_FOUND)
        name = stateful_set_claim_name(container->arena, workload,
                                       node_item(workload->templates, mount->template),
                                       stateful_set_first_ordinal(workload));
    else if (name.len && !is_old)
        return comparison_mounted(comparison, workload, name);
    return name.len ? comparison_claim(comparison, (change ? change->id : workload->id).namespace, name)
                    : NULL;
}

/* What two mounts of one volume have in common. It is zero for a volume that keeps no files. */
static struct key volume_key(const struct comparison *comparison, const struct container *container,
                             const struct container_mount *mount, bool is_old)
{
    if (!container_mount_keeps_files(container, mount))
        return (struct key){0};
    const struct change *claim = change_claim_at(comparison, container, mount, is_old);
    const struct node *volume = node_item(container->workload->volumes, mount->pod_volume);
    struct str path = str_or(TEXT_AT(volume, "hostPath", "path"), TEXT_AT(volume, "nfs", "path"));
    return (struct key){{path_cleaned(container->arena, path), TEXT_AT(volume, "nfs", "server")},
                        {(uintptr_t)claim}};
}

/* The new workloads that may have the files of one old workload. */
struct search {
    struct arena *scratch;
    const struct comparison *comparison;
    struct notes indexed;
    struct dict users; /* of struct data_user, by volume_key and the workload */
    struct texts old_names;
};

static void index_users(struct search *search, const struct change *workload)
{
    if (notes_get(&search->indexed, workload))
        return;
    const struct containers *pod = change_containers(search->scratch, search->comparison, workload, false);
    notes_put(search->scratch, &search->indexed, workload, (void *)pod);
    for (size_t i = 0; i < pod->len; i++) {
        struct texts volumes = {0};
        for (size_t n = 0; !pod->at[i].is_init && n < pod->at[i].mounts.len; n++) {
            struct data_user user = {&pod->at[i], pod, &pod->at[i].mounts.at[n]};
            struct key key = volume_key(search->comparison, user.container, user.mount, false);
            key.numbers[1] = (uintptr_t)workload;
            if ((key.numbers[0] || key.texts[0].len) &&
                texts_add(search->scratch, &volumes, user.mount->volume))
                dict_add(search->scratch, &search->users, key,
                         arena_copy(search->scratch, &user, sizeof user));
        }
    }
}

/* The container of the same name, else a new one that runs a known program or the same image, else, for the
 * first container that had the volume, the first new one. */
static const struct data_user *choose(const struct search *search, const struct link *users,
                                      const struct container *old, bool is_first)
{
    const struct data_user *best = NULL;
    int best_fit = 0;
    for (const struct link *link = users; link; link = link->next) {
        const struct container *next = ((const struct data_user *)link->value)->container;
        if (str_equal(next->name, old->name))
            return link->value;
        bool is_kin = (old->image.program && next->image.program) ||
                      str_equal(old->image.repository, next->image.repository);
        int fit = texts_have(&search->old_names, next->name) ? 0 : is_kin ? 2 : is_first;
        if (fit > best_fit) {
            best = link->value;
            best_fit = fit;
        }
    }
    return best;
}

static const struct data_user *find_heir(struct search *search, struct data_heir *heir,
                                         const struct change *successor, struct key key, bool is_first)
{
    if (!successor || !successor->next || kind_is_task(successor->kind))
        return NULL;
    index_users(search, successor);
    heir->successor = successor;
    key.numbers[1] = (uintptr_t)successor;
    return choose(search, dict_find(&search->users, key), heir->old.container, is_first);
}

static bool follow(struct search *search, struct data_heir *heir, struct key key, bool is_first)
{
    const struct change *claim = heir->claim;
    const struct change *successor = heir->workload->successor;
    /* A dump without any claim does not tell that a running workload has none. */
    bool is_implied = heir->workload->live && !snapshot_has(search->comparison->sides.live, KIND_CLAIM);
    if (claim && (!(claim->old || is_implied) || claim->deletion))
        return false;
    const struct data_user *next = find_heir(search, heir, successor, key, is_first);
    /* Another chart takes the claim over. A workload that had the claim before follows its own files. */
    const struct change *other = !claim                 ? NULL
                                 : claim->next_made.set ? claim->next_made.set
                                                        : claim->next_user;
    if (!next && !heir->workload->next && other && !other->old)
        next = find_heir(search, heir, other, key, is_first);
    /* A clone has the same files. */
    for (size_t i = 0; !next && claim && i < claim->relocations.len; i++) {
        key.numbers[0] = (uintptr_t)claim->relocations.at[i].claim;
        if (change_is_cloned_to(claim, claim->relocations.at[i].claim))
            next = find_heir(search, heir, successor, key, is_first);
    }
    if (next)
        heir->next = *next;
    return next;
}

static const char *volume_title(struct arena *arena, const struct change *claim, struct key key)
{
    if (claim)
        return str_format(arena, "the claim %s", change_path(arena, claim)).ptr;
    if (key.texts[1].len)
        return str_format(arena, "the NFS share %.*s:%.*s", SV(key.texts[1]), SV(key.texts[0])).ptr;
    return str_format(arena, "the hostPath %.*s", SV(key.texts[0])).ptr;
}

struct data_heirs data_heirs_of(struct arena *scratch, const struct comparison *comparison,
                                struct change *workload, const struct containers *old)
{
    struct data_heirs heirs = {0};
    struct search search = {scratch, comparison};
    struct texts pod_volumes = {0};
    for (size_t i = 0; i < old->len; i++)
        texts_add(scratch, &search.old_names, old->at[i].name);
    for (size_t i = 0; i < old->len; i++) {
        struct texts volumes = {0};
        for (size_t n = 0; !old->at[i].is_init && n < old->at[i].mounts.len; n++) {
            const struct container_mount *mount = &old->at[i].mounts.at[n];
            struct key key = volume_key(comparison, &old->at[i], mount, true);
            if (!(key.numbers[0] || key.texts[0].len) || !texts_add(scratch, &volumes, mount->volume))
                continue;
            struct data_heir heir = {comparison, workload,
                                     .claim = change_claim_at(comparison, &old->at[i], mount, true),
                                     .old = {&old->at[i], old, mount}};
            heir.volume = volume_title(scratch, heir.claim, key);
            if (follow(&search, &heir, key, texts_add(scratch, &pod_volumes, mount->volume)))
                VEC_PUSH(scratch, heirs, heir);
        }
    }
    return heirs;
}

const struct container *data_heir_helper(const struct data_heir *heir,
                                         bool (*helps)(const struct data_heir *heir,
                                                       const struct container *init))
{
    const struct containers *pod = heir->next.pod;
    for (size_t i = 0; i < pod->len; i++)
        for (size_t n = 0; pod->at[i].is_init && n < pod->at[i].mounts.len; n++) {
            const struct container_mount *mount = &pod->at[i].mounts.at[n];
            if (str_equal(mount->volume, heir->next.mount->volume) && !mount->is_read_only &&
                helps(heir, &pod->at[i]))
                return &pod->at[i];
        }
    return NULL;
}

void data_event_add(const struct comparison *comparison, struct change *change, struct data_event event)
{
    /* Of one workload. More would repeat what the first ones say. */
    enum { MAX_EVENTS = 20 };
    const struct data_event **end = &change->data_events;
    size_t count = 0;
    for (; *end; end = &((struct data_event *)*end)->next) {
        count += (*end)->topic == event.topic && (*end)->severity == event.severity;
        if (strcmp((*end)->summary, event.summary) == 0 || count == MAX_EVENTS)
            return;
    }
    *end = arena_copy(comparison->arena, &event, sizeof event);
}

void data_heir_add(const struct data_heir *heir, const char *key, struct data_event event)
{
    const struct container *container = heir->next.container;
    const struct node *node = NODE_AT(container->node, key);
    event.place = object_place_at(container->workload, node ? node : container->node);
    event.place.subject = &heir->successor->id;
    event.claim = heir->claim;
    if (event.summary)
        data_event_add(heir->comparison, heir->workload, event);
}

bool mount_is_on_volume_of(const struct container_mount *mount, const struct data_user *user)
{
    return mount && str_equal(mount->volume, user->mount->volume);
}
