/* A claim that survives is of no use to a program that cannot read its files, or looks for them elsewhere. */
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

static bool is_on_volume(const struct container_mount *mount, const struct data_user *user)
{
    return mount && str_equal(mount->volume, user->mount->volume);
}

static void add(const struct data_heir *heir, const char *key, struct data_event event)
{
    event.place = data_heir_place(heir, key);
    event.claim = heir->claim;
    if (event.summary)
        data_event_add(heir->comparison, heir->workload, event);
}

static bool has_program_files(const struct data_user *user, const struct data_folders *folders)
{
    return user->container->image.program &&
           is_on_volume(container_program_mount(user->container, &folders->at[0]), user);
}

/* The folder of the same program or variable, else the only one of each side. */
static const struct data_folder *successor_of(const struct data_folder *old, size_t count,
                                              const struct data_folders *next)
{
    for (size_t i = 0; i < next->len; i++)
        if (old->is_of_program ? next->at[i].is_of_program : str_equal(old->setting, next->at[i].setting))
            return &next->at[i];
    return count == 1 && next->len == 1 ? &next->at[0] : NULL;
}

static bool moves_files(const struct data_heir *heir, const struct container *init)
{
    (void)heir;
    return container_calls(init, "mv,rsync");
}

/* A change of subPath has a finding of its own. */
static bool has_other_sub_path(const struct change *claim)
{
    for (size_t i = 0; claim && i < claim->relocations.len; i++)
        if (claim->relocations.at[i].type == ONTO_OTHER_FOLDER)
            return true;
    return false;
}

static size_t count_mounts(const struct data_user *user)
{
    size_t count = 0;
    for (size_t i = 0; i < user->pod->len; i++)
        for (size_t n = 0; !user->pod->at[i].is_init && n < user->pod->at[i].mounts.len; n++)
            count += is_on_volume(&user->pod->at[i].mounts.at[n], user);
    return count;
}

static bool is_same_folder(const struct data_heir *heir, const struct data_folder *old,
                           const struct data_folder *next)
{
    return is_on_volume(old->mount, &heir->old) && is_on_volume(next->mount, &heir->next) &&
           str_equal(old->inside, next->inside);
}

/* Where the data folder makes up for a new subPath, that subPath only shifts the other files. */
static void excuse_sub_path(const struct data_heir *heir, const struct data_folder *old,
                            const struct data_folder *next)
{
    const struct comparison *comparison = heir->comparison;
    if (!next || !has_other_sub_path(heir->claim) || !is_same_folder(heir, old, next) ||
        next->may_be_configured || next->may_be_inherited || count_mounts(&heir->old) > 1)
        return;
    for (size_t i = 0; i < comparison->changes.len; i++) {
        struct change *claim = comparison->changes.at[i];
        size_t kept = 0;
        for (size_t n = 0; n < claim->relocations.len; n++) {
            struct relocation each = claim->relocations.at[n];
            if (each.type == ONTO_OTHER_FOLDER && each.workload == heir->workload &&
                is_on_volume(&each.before, &heir->old))
                VEC_PUSH(comparison->arena, claim->shifts, each);
            else
                claim->relocations.at[kept++] = each;
        }
        claim->relocations.len = kept;
    }
}

static const char *describe_move(const struct data_heir *heir, const struct data_folder *old,
                                 const struct data_folder *next)
{
    struct arena *arena = heir->comparison->arena;
    const char *from = data_folder_title(arena, heir->old.container, old);
    const char *to = data_folder_title(arena, heir->next.container, next);
    struct str was = old->is_secret ? STR("a folder") : str_or(old->inside, STR("/"));
    struct str is = !is_on_volume(next->mount, &heir->next) ? STR("not on that volume")
                    : next->is_secret                       ? STR("another folder there")
                                      : str_format(arena, "%.*s there", SV(str_or(next->inside, STR("/"))));
    return str_format(arena, "looks for its files in another folder: %s was %.*s on %s, but %s is %.*s", from,
                      SV(was), heir->volume, to, SV(is))
        .ptr;
}

static void judge_folder(const struct data_heir *heir, const struct data_folder *old,
                         const struct data_folder *next, const char *upgrader)
{
    if (!next || !next->path.len || !is_on_volume(old->mount, &heir->old))
        return;
    const struct container *container = heir->next.container;
    bool stays = is_on_volume(next->mount, &heir->next);
    /* Where a default may not hold, only a change of it or of its mount tells anything. */
    bool is_doubtful = next->may_be_configured || next->may_be_inherited;
    if (is_same_folder(heir, old, next) || has_other_sub_path(heir->claim) ||
        (!stays && (next->may_be_configured ||
                    is_on_volume(container_mount_below(container, next->path), &heir->next))) ||
        (is_doubtful && old->setting.len && !next->setting.len &&
         heir->old.container->image.family == container->image.family))
        return;
    struct arena *arena = heir->comparison->arena;
    struct data_event event = {DATA_IN_OTHER_FOLDER, WARNING, .message = describe_move(heir, old, next)};
    event.summary =
        str_format(arena, "the data folder moves %s %s", stays ? "within" : "off", heir->volume).ptr;
    event.remedy = "Set the data folder or the mount so that the folder is the old one on the volume, or "
                   "move the files while the workload is stopped.";
    const struct container *mover = stays ? data_heir_helper(heir, moves_files) : NULL;
    if (stays && (mover || upgrader)) {
        event.severity = NOTICE;
        event.remedy =
            mover ? str_format(arena, "Check that the init container %.*s moves the files.", SV(mover->name))
                        .ptr
                  : str_format(arena, "Check that %s moves the files.", upgrader).ptr;
    }
    add(heir, "volumeMounts", event);
}

void data_judge_files(const struct data_heir *heir)
{
    const struct container *old = heir->old.container;
    const struct container *next = heir->next.container;
    struct data_folders old_folders = container_data_folders(old);
    struct data_folders next_folders = container_data_folders(next);
    const char *upgrader = upgrader_of(heir);
    bool has_files = old->image.program    ? has_program_files(&heir->old, &old_folders)
                     : next->image.program ? has_program_files(&heir->next, &next_folders)
                                           : heir->claim != NULL;
    struct step_settings settings = {has_in_container, old, next};
    const struct program_step *row =
        program_step(&old->image, &next->image, old->is_whole ? &settings : NULL);
    if (has_files)
        add(heir, "image",
            judge_step(heir->comparison->arena,
                       (struct image_step){&old->image, &next->image, heir->volume, row, upgrader}));
    /* A step that works only with a setting is one that the image performs. */
    if (!upgrader && row && row->verdict == STEP_NEEDS_CARE && row->new_has)
        upgrader = "the image";
    if (old_folders.len)
        excuse_sub_path(heir, old_folders.at, successor_of(old_folders.at, old_folders.len, &next_folders));
    /* No container has so many, and each costs a search among the others. */
    enum { MAX_FOLDERS = 100 };
    for (size_t i = 0; i < old_folders.len && i < MAX_FOLDERS; i++)
        judge_folder(heir, &old_folders.at[i],
                     successor_of(&old_folders.at[i], old_folders.len, &next_folders), upgrader);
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
