/* A program that looks for its files in another folder of the volume starts as if it were new. */
#include "change/data_steps.h"
#include "kube/names.h"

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
            count += mount_is_on_volume_of(&user->pod->at[i].mounts.at[n], user);
    return count;
}

static bool is_same_folder(const struct data_heir *heir, const struct data_folder *old,
                           const struct data_folder *next)
{
    return mount_is_on_volume_of(old->mount, &heir->old) && mount_is_on_volume_of(next->mount, &heir->next) &&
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
                mount_is_on_volume_of(&each.before, &heir->old))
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
    struct str is = !mount_is_on_volume_of(next->mount, &heir->next) ? STR("not on that volume")
                    : next->is_secret                                ? STR("another folder there")
                                      : str_format(arena, "%.*s there", SV(str_or(next->inside, STR("/"))));
    return str_format(arena, "looks for its files in another folder: %s was %.*s on %s, but %s is %.*s", from,
                      SV(was), heir->volume, to, SV(is))
        .ptr;
}

#define KEEP_FOLDER                                                                                        \
    "Set the data folder or the mount so that the folder is the old one on the volume, or move the files " \
    "while the workload is stopped."

/* Under --repo, only the digests of a Secret's values can be compared. */
static void judge_hidden_folder(const struct data_heir *heir, const struct data_folder *old,
                                const struct data_folder *next)
{
    if (!next || !texts_differ(old->digest, next->digest) ||
        !str_equal(heir->old.mount->mount_path, heir->next.mount->mount_path))
        return;
    struct arena *arena = heir->comparison->arena;
    const char *summary = str_format(arena, "the data folder %s changes, but the mount of %s does not",
                                     data_folder_title(arena, heir->next.container, next), heir->volume)
                              .ptr;
    data_heir_add(heir, "env",
                  (struct data_event){DATA_IN_OTHER_FOLDER, WARNING, .summary = summary, .message = summary,
                                      .remedy = KEEP_FOLDER});
}

static void judge_folder(const struct data_heir *heir, const struct data_folder *old,
                         const struct data_folder *next, const char *upgrader)
{
    if (!next || !next->path.len || !mount_is_on_volume_of(old->mount, &heir->old))
        return;
    const struct container *container = heir->next.container;
    bool stays = mount_is_on_volume_of(next->mount, &heir->next);
    /* Where a default may not hold, only a change of it or of its mount tells anything. */
    bool is_doubtful = next->may_be_configured || next->may_be_inherited;
    if (is_same_folder(heir, old, next) || has_other_sub_path(heir->claim) ||
        (!stays && (next->may_be_configured ||
                    mount_is_on_volume_of(container_mount_below(container, next->path), &heir->next))) ||
        (is_doubtful && old->setting.len && !next->setting.len &&
         heir->old.container->image.family == container->image.family))
        return;
    struct arena *arena = heir->comparison->arena;
    struct data_event event = {DATA_IN_OTHER_FOLDER, WARNING, .message = describe_move(heir, old, next)};
    event.summary =
        str_format(arena, "the data folder moves %s %s", stays ? "within" : "off", heir->volume).ptr;
    event.remedy = KEEP_FOLDER;
    const struct container *mover = stays ? data_heir_helper(heir, moves_files) : NULL;
    if (stays && (mover || upgrader)) {
        event.severity = NOTICE;
        event.remedy =
            mover ? str_format(arena, "Check that the init container %.*s moves the files.", SV(mover->name))
                        .ptr
                  : str_format(arena, "Check that %s moves the files.", upgrader).ptr;
    }
    data_heir_add(heir, "volumeMounts", event);
}

void data_judge_folders(const struct data_heir *heir, const char *upgrader)
{
    struct data_folders old_folders = container_data_folders(heir->old.container);
    struct data_folders next_folders = container_data_folders(heir->next.container);
    if (old_folders.len)
        excuse_sub_path(heir, old_folders.at, successor_of(old_folders.at, old_folders.len, &next_folders));
    /* No container has so many, and each costs a search among the others. */
    enum { MAX_FOLDERS = 100 };
    for (size_t i = 0; i < old_folders.len && i < MAX_FOLDERS; i++) {
        const struct data_folder *successor =
            successor_of(&old_folders.at[i], old_folders.len, &next_folders);
        judge_folder(heir, &old_folders.at[i], successor, upgrader);
        judge_hidden_folder(heir, &old_folders.at[i], successor);
    }
}
