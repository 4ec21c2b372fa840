/* A claim that survives is of no use to a program that cannot read its files. */
#include "catalog/operators/operator.h"
#include "change/data_steps.h"

/* Two images, one after the other on the same files. */
struct image_step {
    const struct image *old, *next;
    const char *volume;
    const struct program_step *row; /* of the program's table, or NULL */
    const char *upgrader;           /* what performs a step forward, or NULL */
};

static struct str last_name(struct str repository)
{
    struct str folder;
    str_cut_last(repository, '/', &folder, &repository);
    return repository;
}

/* From 2024 to 2025 is no major version. */
static bool takes_major_version(const struct image *old, const struct image *next)
{
    enum { FIRST_YEAR = 1000 };
    return old->version.len && next->version.len && old->version.parts[0] != next->version.parts[0] &&
           old->version.parts[0] < FIRST_YEAR &&
           str_equal(last_name(old->repository), last_name(next->repository));
}

static const char *why_unjudged(const struct image *old, const struct image *next)
{
    if (!old->program && !next->program)
        return takes_major_version(old, next)
                   ? "claimpin does not know whether this program's files survive a major version"
                   : NULL;
    if (!old->program || !next->program)
        return "claimpin knows only one of these images";
    if (str_equal(old->text, next->text) || (old->version.len && next->version.len))
        return NULL;
    return "a tag does not give the program's version";
}

static struct data_event judge_step(struct arena *arena, struct image_step step)
{
    const struct image *old = step.old;
    const struct image *next = step.next;
    const struct program_step *row = step.row;
    const char *lack =
        old->program == next->program && old->family && next->family && old->family != next->family
            ? old->family->files_lack
            : NULL;
    const char *doubt = why_unjudged(old, next);
    if (!row && !lack && !doubt)
        return (struct data_event){0};
    const char *from = image_title(arena, old);
    const char *to = image_title(arena, next);
    const char *start =
        str_format(arena, "%s starts on the files that %s wrote to %s", to, from, step.volume).ptr;
    const char *cannot =
        str_format(arena, "%s cannot use the files that %s wrote to %s", to, from, step.volume).ptr;
    bool is_upgraded = row && step.upgrader && old->program == next->program &&
                       version_moves(next->program, old->version, next->version, MOVE_FORWARD);
    if (row && row->verdict == STEP_FAILS && !is_upgraded)
        return (struct data_event){DATA_OF_OTHER_VERSION, WARNING, .summary = cannot,
                                   .message = str_format(arena, "%s: %s", cannot, row->why).ptr,
                                   .remedy = row->way};
    if (lack && !step.upgrader)
        return (struct data_event){
            DATA_OF_OTHER_VERSION, WARNING, .summary = cannot,
            .message = str_format(arena, "%s: they lack %s, which %s's images keep elsewhere", cannot, lack,
                                  old->family->name)
                           .ptr,
            .remedy =
                str_format(arena, "Keep the old image, or copy %s into the data folder first.", lack).ptr};
    if (is_upgraded)
        return (struct data_event){
            DATA_OF_OTHER_VERSION, NOTICE, .summary = start,
            .message = str_format(arena, "%s, after %s has upgraded them", start, step.upgrader).ptr,
            .remedy = "Take a backup first: the upgrade cannot be undone."};
    if (row)
        return (struct data_event){DATA_OF_OTHER_VERSION, NOTICE, .summary = start,
                                   .message = str_format(arena, "%s: %s", start, row->why).ptr,
                                   .remedy = row->way};
    return (struct data_event){DATA_UNJUDGED,
                               .summary = doubt ? str_format(arena, "%s; %s", start, doubt).ptr : NULL};
}

static bool has_in_container(const void *container, const char *list)
{
    return container_has_setting(container, list);
}

static bool has_in_resource(const void *resource, const char *list)
{
    return resource_has_setting(resource, list);
}

static bool upgrades_files(const struct data_heir *heir, const struct container *init)
{
    const struct image *wanted = &heir->next.container->image;
    if (init->image.upgrades_files)
        return init->image.program == wanted->program &&
               !version_moves(wanted->program, init->image.version, wanted->version, MOVE_FORWARD) &&
               !version_moves(wanted->program, init->image.version, wanted->version, MOVE_BACK);
    const char *commands = wanted->program->upgrade_commands;
    return str_has_field(str_of(commands), last_name(init->image.repository)) ||
           container_calls(init, commands);
}

static const char *upgrader_of(const struct data_heir *heir)
{
    const struct container *next = heir->next.container;
    const struct container *init = next->image.program ? data_heir_helper(heir, upgrades_files) : NULL;
    if (init)
        return str_format(next->arena, "the init container %.*s", SV(init->name)).ptr;
    return next->image.upgrades_files ? "the image" : NULL;
}

static bool has_program_files(const struct data_user *user)
{
    const struct container *container = user->container;
    return mount_is_on_volume_of(container_program_mount(container, container_data_folders(container).at),
                                 user);
}

const char *data_judge_version(const struct data_heir *heir)
{
    const struct container *old = heir->old.container;
    const struct container *next = heir->next.container;
    const char *upgrader = upgrader_of(heir);
    bool has_files = old->image.program    ? has_program_files(&heir->old)
                     : next->image.program ? has_program_files(&heir->next)
                                           : heir->claim != NULL;
    struct step_settings settings = {has_in_container, old, next};
    const struct program_step *row =
        program_step(&old->image, &next->image, old->is_whole ? &settings : NULL);
    if (has_files)
        data_heir_add(heir, "image",
                      judge_step(heir->comparison->arena, (struct image_step){&old->image, &next->image,
                                                                              heir->volume, row, upgrader}));
    /* A step that works only with a setting is one that the image performs. */
    return !upgrader && row && row->verdict == STEP_NEEDS_CARE && row->new_has ? "the image" : upgrader;
}

static const struct object *old_resource(const struct sides *sides, const struct subject *id)
{
    const struct snapshot *order[] = {sides->live, sides->applied};
    for (size_t i = 0; i < COUNT(order); i++) {
        const struct object *old =
            order[i] ? snapshot_other(order[i], id->kind, id->namespace, id->name) : NULL;
        if (old && image_of_resource(old).program)
            return old;
    }
    return NULL;
}

static struct change *change_of_resource(struct comparison *comparison, const struct object *old,
                                         const struct object *next)
{
    struct change *change = notes_get(&comparison->by_object, next);
    if (change)
        return change;
    change = NEW(comparison->arena, struct change);
    *change = (struct change){KIND_OTHER,
                              next->id,
                              object_place(next),
                              .next = next,
                              .old = old,
                              .owner = old->owner ? old->owner : &comparison->sides.owner,
                              .next_owner = next->owner ? next->owner : &comparison->sides.owner,
                              .is_owned = true};
    notes_put(comparison->arena, &comparison->by_object, next, change);
    VEC_PUSH(comparison->arena, comparison->changes, change);
    return change;
}

static const char *claims_title(struct arena *arena, const struct object *resource)
{
    struct made_claims made = operator_claims(arena, resource);
    if (!made.len)
        return made.kind && !made.doubt ? NULL : "its claims";
    return str_format(arena, "the claim %s%s", object_path(arena, made.at[0].claim),
                      made.len > 1 ? " and its like" : "")
        .ptr;
}

void data_judge_resources(struct comparison *comparison)
{
    const struct objects *resources = &comparison->sides.next->others;
    for (size_t i = 0; i < resources->len; i++) {
        const struct object *next = resources->at[i];
        struct image next_image = image_of_resource(next);
        const struct object *old = next_image.program && next->origin != ORIGIN_ELSEWHERE
                                       ? old_resource(&comparison->sides, &next->id)
                                       : NULL;
        const char *volume = old ? claims_title(comparison->arena, old) : NULL;
        if (!volume)
            continue;
        struct image old_image = image_of_resource(old);
        const struct program_step *row =
            program_step(&old_image, &next_image, &(struct step_settings){has_in_resource, old, next});
        struct data_event event = judge_step(
            comparison->arena, (struct image_step){&old_image, &next_image, volume, row,
                                                   next_image.upgrades_files ? "the operator" : NULL});
        event.place = object_place(next);
        if (event.summary)
            data_event_add(comparison, change_of_resource(comparison, old, next), event);
    }
}
