/* Follows the data, not the names: what each container that had a claim finds in its place after the change.
 */
#include "change/compare_steps.h"
#include "change/mount_match.h"

/* An old workload and its successor. */
struct handover {
    struct comparison *comparison;
    const struct change *workload, *successor;
    struct mount_match mounts;
};

/* The path at which the volume's root would be: /data with no subPath is as /data/db with the subPath db. */
static struct str root_path(const struct container_mount *mount)
{
    struct str path = mount_folder(mount->mount_path);
    struct str folder = mount_folder(mount->sub_path);
    if (!folder.len)
        return path;
    bool is_suffix = path.len > folder.len && path.ptr[path.len - folder.len - 1] == '/' &&
                     str_equal(str_slice(path, path.len - folder.len, path.len), folder);
    return is_suffix ? str_slice(path, 0, path.len - folder.len - 1) : STR("");
}

static bool sees_other_folder(const struct container_mount *before, const struct container_mount *after)
{
    if (!before->node || !after->node ||
        str_equal(mount_folder(before->sub_path), mount_folder(after->sub_path)))
        return false;
    return !root_path(before).len || !str_equal(root_path(before), root_path(after));
}

/* The claim behind a mount of the new workload, for the pod that succeeds the old one's `nth`. */
static struct change *next_claim(const struct handover *handover, const struct container_mount *mount,
                                 size_t nth)
{
    struct comparison *comparison = handover->comparison;
    const struct object *next = handover->successor->next;
    if (mount->template == NOT_FOUND) {
        struct str name = pod_mount_claim(next, mount);
        return name.len ? comparison_mounted(comparison, next, name) : NULL;
    }
    struct str name =
        stateful_set_claim_name(comparison->arena, next, node_item(next->templates, mount->template),
                                stateful_set_first_ordinal(next) + nth);
    return comparison_claim(comparison, handover->successor->id.namespace, name);
}

static void add(const struct handover *handover, struct relocations *list, struct relocation relocation)
{
    /* Several containers, or several folders of one volume, are one event. */
    for (size_t i = list->len; i-- > 0 && list->at[i].workload == relocation.workload;)
        if (list->at[i].type == relocation.type && list->at[i].claim == relocation.claim)
            return;
    if (relocation.claim && !(list->len && list->at[list->len - 1].claim == relocation.claim))
        relocation.claim->predecessors++;
    VEC_PUSH(handover->comparison->arena, *list, relocation);
}

static bool is_below(struct str path, struct str folder)
{
    return path.len > folder.len && path.ptr[folder.len] == '/' &&
           str_equal(str_slice(path, 0, folder.len), folder);
}

static bool shows_claim(const struct handover *handover, const struct container_mount *mount,
                        const struct change *claim, size_t nth)
{
    if (mount->template != NOT_FOUND && claim->next_made.set == handover->successor)
        return claim->next_made.template == mount->template;
    return next_claim(handover, mount, nth) == claim;
}

static void follow_on_claim(const struct handover *handover, struct change *claim,
                            struct relocation relocation)
{
    struct str before = mount_folder(relocation.before.mount_path);
    struct str after = mount_folder(relocation.after.mount_path);
    bool is_nested = relocation.before.node && (is_below(before, after) || is_below(after, before));
    if (sees_other_folder(&relocation.before, &relocation.after)) {
        relocation.type = ONTO_OTHER_FOLDER;
        add(handover, &claim->relocations, relocation);
    } else if (is_nested &&
               mount_folder(relocation.after.sub_path).len > mount_folder(relocation.before.sub_path).len) {
        relocation.type = ONTO_OTHER_FOLDER; /* one folder stays in its place, and the rest is out of sight */
        add(handover, &claim->shifts, relocation);
    } else if (is_nested &&
               str_equal(mount_folder(relocation.before.sub_path), mount_folder(relocation.after.sub_path))) {
        relocation.type = ONTO_OTHER_PATH; /* the same path now leads to other files */
        add(handover, &claim->shifts, relocation);
    }
}

/* An init container or a sidecar may let go of a claim. The first container, or the last that has it, may
 * not. */
static void follow_to_nothing(const struct handover *handover, struct change *claim,
                              struct relocation relocation, size_t nth)
{
    const struct container_mount *before = &relocation.before;
    const struct node *containers = NODE_AT(pod_spec(handover->successor->next), "containers");
    bool is_first = !before->is_in_init_container &&
                    str_equal(TEXT_AT(node_item(containers, 0), "name"), before->container);
    bool has_claim = false;
    bool has_folder = false;
    const struct container_mount *fresh = NULL; /* a new mount of the claim */
    for (size_t i = 0; i < handover->mounts.after.len; i++) {
        const struct container_mount *mount = &handover->mounts.after.at[i];
        if (!mount->node || (mount->is_in_init_container && !before->is_in_init_container) ||
            (is_first && !str_equal(mount->container, before->container)) ||
            !shows_claim(handover, mount, claim, nth))
            continue;
        struct str folder = mount_folder(mount->sub_path);
        has_claim = true;
        if (mount_is_free(&handover->mounts, i, before) &&
            (str_equal(mount->container, before->container) ||
             !texts_have(&handover->mounts.containers, before->container)))
            fresh = mount;
        has_folder |= !folder.len || str_equal(folder, mount_folder(before->sub_path)) ||
                      is_below(mount_folder(before->sub_path), folder);
    }
    if (!has_claim) {
        add(handover, &claim->relocations, relocation);
    } else if (!has_folder && fresh) {
        relocation.after = *fresh;
        follow_on_claim(handover, claim, relocation);
    } else if (!has_folder && is_first) {
        add(handover, &claim->shifts, relocation);
    }
}

static void follow(const struct handover *handover, struct change *claim,
                   const struct container_mount *before, const struct container_mount *after, size_t nth)
{
    struct relocation relocation = {ONTO_NOTHING, handover->workload, handover->successor, *before};
    bool is_scaled_away = nth && nth >= change_next_replicas(handover->successor);
    if (!claim || !claim->old || (is_scaled_away && !claim->next_made.set))
        return;
    if (!after) {
        if (before->node)
            follow_to_nothing(handover, claim, relocation, nth);
        return;
    }
    relocation.after = *after;
    if (shows_claim(handover, after, claim, nth)) {
        follow_on_claim(handover, claim, relocation);
        return;
    }
    bool is_claim = after->template != NOT_FOUND || pod_mount_claim(handover->successor->next, after).len;
    relocation.type = is_claim ? ONTO_CLAIM : ONTO_OTHER_VOLUME;
    relocation.claim = next_claim(handover, after, nth);
    if (relocation.claim || !is_claim)
        add(handover, &claim->relocations, relocation);
}

static void follow_mount(const struct handover *handover, const struct container_mount *before)
{
    struct comparison *comparison = handover->comparison;
    const struct object *old = handover->workload->old;
    struct str namespace = handover->workload->id.namespace;
    struct str name = pod_mount_claim(old, before);
    if (!name.len && before->template == NOT_FOUND)
        return;
    const struct container_mount *after = mount_successor(&handover->mounts, before);
    if (name.len) {
        follow(handover, comparison_claim(comparison, namespace, name), before, after, 0);
        return;
    }
    size_t pods = change_old_replicas(handover->workload);
    for (size_t nth = 0; nth < MAX_ORDINALS; nth++) {
        name = stateful_set_claim_name(comparison->arena, old, node_item(old->templates, before->template),
                                       stateful_set_first_ordinal(old) + nth);
        struct change *claim = comparison_claim(comparison, namespace, name);
        if (nth && nth >= pods && !(claim && claim->made.set == handover->workload))
            break;
        follow(handover, claim, before, after, nth);
    }
}

/* Returns whether it has any claim. */
static bool note_user(struct comparison *comparison, const struct change *workload, bool is_old)
{
    const struct object *object = is_old ? workload->old : workload->next;
    if (!object)
        return false;
    bool has_claim = node_items(object->templates);
    for (size_t i = 0; i < node_items(object->volumes); i++) {
        const struct node *volume = node_item(object->volumes, i);
        struct str name = pod_volume_claim(volume);
        if (!name.len || workload_find_template(object, TEXT_AT(volume, "name")) != NOT_FOUND)
            continue;
        struct change *claim = is_old ? NULL : comparison_mounted(comparison, object, name);
        claim = claim ? claim : changes_imply_claim(comparison, workload, NULL, name, is_old);
        const struct change **user = is_old ? &claim->user : &claim->next_user;
        /* A server says more about a claim than a Job that backs it up. */
        if (!*user || kind_is_task((*user)->kind))
            *user = workload;
        has_claim = true;
    }
    return has_claim;
}

static void follow_workload(struct comparison *comparison, const struct change *workload)
{
    struct handover handover = {comparison, workload, workload->successor};
    if (!note_user(comparison, workload, true))
        return;
    handover.mounts = mounts_match(comparison->arena, workload->old, handover.successor->next);
    for (size_t i = 0; i < handover.mounts.before.len; i++)
        follow_mount(&handover, &handover.mounts.before.at[i]);
}

void changes_follow_mounts(struct comparison *comparison)
{
    size_t count = comparison->changes.len;
    for (int is_old = 1; is_old >= 0; is_old--)
        for (size_t i = 0; i < count; i++) {
            const struct change *change = comparison->changes.at[i];
            if (kind_is_workload(change->kind))
                note_user(comparison, change, is_old);
        }
    for (size_t i = 0; i < count; i++)
        if (comparison->changes.at[i]->successor)
            follow_workload(comparison, comparison->changes.at[i]);
}
