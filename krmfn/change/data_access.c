/* Files in their place are of no use with another password or key, or to a user who may not write them. */
#include "appliers/applier.h"
#include "change/compare_steps.h"
#include "change/data_steps.h"

static const struct owner *owner_of(const struct comparison *comparison, const struct env_value *value)
{
    return value->holder->owner ? value->holder->owner : &comparison->sides.owner;
}

/* helm template has no lookup, so it draws new passwords that a real upgrade keeps. */
static bool is_as_applied(const struct comparison *comparison, const struct env_value *value)
{
    return comparison->sides.has_real_secrets || value->holder->origin == ORIGIN_DUMP ||
           !applier_rules(owner_of(comparison, value)->applier)->stores_release;
}

/* A password that was empty protects nothing, and a value that was drawn is not known. */
static bool differs(const struct comparison *comparison, const struct env_value *old,
                    const struct env_value *next)
{
    if (old->form == ENV_UNKNOWN || old->form == ENV_DRAWN || !old->text.len ||
        (next->form != old->form && next->form != ENV_DRAWN))
        return false;
    return !str_equal(old->text, next->text) && is_as_applied(comparison, old) &&
           is_as_applied(comparison, next) &&
           !(str_equal(old->holder->id.name, next->holder->id.name) &&
             env_value_stays(comparison->arena, next, owner_of(comparison, next)));
}

static void add_secret(const struct data_heir *heir, const struct data_secret *secret)
{
    struct arena *arena = heir->comparison->arena;
    const char *title = data_secret_title(arena, secret);
    struct data_event event = {DATA_UNDER_OTHER_SECRET, WARNING,
                               .summary = str_format(arena, "%.*s changes", SV(secret->variable)).ptr};
    const struct program *program = heir->old.container->image.program;
    if (secret->is_key || !program) {
        event.message = str_format(arena, "%s changes, but the files on %s are encrypted with the old key",
                                   title, heir->volume)
                            .ptr;
        event.remedy = "Keep the old key, or have the program encrypt its data anew first.";
    } else {
        event.message =
            str_format(
                arena,
                "%s changes, but %s reads it only at the first start: the files on %s keep the old value",
                title, program->name, heir->volume)
                .ptr;
        event.remedy = "Keep the old value, or change it inside the running program first.";
    }
    data_heir_add(heir, "env", event);
}

void data_judge_secrets(const struct data_heir *heir)
{
    const struct container *container = heir->old.container;
    struct data_secrets old = container_data_secrets(container);
    if (!old.len)
        return;
    struct data_secrets next = container_data_secrets(heir->next.container);
    struct dict by_setting = {0};
    for (size_t i = 0; i < next.len; i++)
        dict_add(container->arena, &by_setting, KEY(next.at[i].setting), &next.at[i]);
    const struct container_mount *files =
        container->image.program ? container_program_mount(container, container_data_folders(container).at)
                                 : NULL;
    for (size_t i = 0; i < old.len; i++) {
        const struct data_secret *secret = dict_get(&by_setting, KEY(old.at[i].setting));
        bool has_files = old.at[i].is_key || mount_is_on_volume_of(files, &heir->old);
        if (secret && has_files && differs(heir->comparison, &old.at[i].value, &secret->value))
            add_secret(heir, secret);
    }
}

struct texts data_drivers_without_group(struct arena *arena, const struct sides *sides)
{
    const struct snapshot *order[] = {sides->next, sides->live, sides->with};
    struct texts seen = {0};
    struct texts drivers = {0};
    for (size_t i = 0; i < COUNT(order); i++)
        for (size_t n = 0; order[i] && n < order[i]->others.len; n++) {
            const struct object *object = order[i]->others.at[n];
            if (str_is(object->id.kind, "CSIDriver") && texts_add(arena, &seen, object->id.name) &&
                str_is(TEXT_AT(object->root, "spec", "fsGroupPolicy"), "None"))
                texts_add(arena, &drivers, object->id.name);
        }
    return drivers;
}

/* The kubelet leaves the owners on hostPath and nfs volumes alone, and these provisioners make such volumes.
 */
static bool ignores_group(const struct data_heir *heir, const struct texts *drivers)
{
    const struct change *claim = heir->claim;
    if (!claim || !claim->old)
        return !claim;
    const struct node *volume = claim->volume ? NODE_AT(claim->volume->root, "spec") : NULL;
    if (volume)
        return NODE_AT(volume, "hostPath") || NODE_AT(volume, "nfs") ||
               texts_have(drivers, TEXT_AT(volume, "csi", "driver"));
    const struct object *class = change_class(heir->comparison, claim);
    if (!class)
        return str_in(claim->old->terms->class, KEYS("local-path", "microk8s-hostpath", "nfs-client"));
    struct str provisioner = TEXT_AT(class->root, "provisioner");
    if (str_ends(provisioner, "local-path"))
        return !object_annotation_is(class, "defaultVolumeType", "local") &&
               !object_annotation_is(claim->old, "volumeType", "local");
    if (str_contains(provisioner, "csi"))
        return texts_have(drivers, provisioner);
    return str_contains(provisioner, "hostpath") || str_contains(provisioner, "nfs");
}

static bool changes_owner(const struct data_heir *heir, const struct container *init)
{
    (void)heir;
    return container_calls(init, "chown,chmod,setfacl") || str_contains(init->name, "chown") ||
           str_contains(init->name, "permission");
}

/* A list of the users that the old files may belong to. Empty if only the image knows. Started as root, the
 * images of the catalog hand their files to a user of their own. */
static struct str file_owners(const struct container *old)
{
    size_t user = 0;
    const struct image_family *family = old->image.family;
    if (container_user(old, &user) && (user || !family))
        return str_format(old->arena, "%zu", user);
    return str_of(family ? family->users : NULL);
}

void data_judge_user(const struct data_heir *heir, const struct texts *drivers)
{
    struct arena *arena = heir->comparison->arena;
    const struct container *old = heir->old.container;
    size_t next = 0;
    if (!old->is_whole || !container_user(heir->next.container, &next) || !next)
        return;
    struct str owners = file_owners(old);
    if (str_has_field(owners, str_format(old->arena, "%zu", next)) || (!owners.len && old->image.family) ||
        data_heir_helper(heir, changes_owner))
        return;
    bool is_ignored = ignores_group(heir, drivers);
    if (!is_ignored &&
        (!owners.len || NODE_AT(pod_spec(heir->successor->next), "securityContext", "fsGroup")))
        return;
    struct str owner = STR("the image's user");
    bool is_known = str_next_field(&owners, &owner);
    data_heir_add(
        heir, "securityContext",
        (struct data_event){
            DATA_OF_OTHER_USER, is_ignored && is_known ? WARNING : NOTICE,
            .summary =
                str_format(arena, "the user changes from %.*s to %zu on %s", SV(owner), next, heir->volume)
                    .ptr,
            str_format(arena, "runs as the user %zu, but the files on %s belong to %.*s, and %s", next,
                       heir->volume, SV(owner),
                       is_ignored ? "that volume ignores fsGroup" : "the pod sets no fsGroup")
                .ptr,
            is_ignored
                ? "Keep the old user, or add an init container that runs chown -R on the volume as root."
                : "Set fsGroup, keep the old user, or add an init container that runs chown -R as root."});
}
