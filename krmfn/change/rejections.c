/* Whether the API server takes an object's new version. */
#include "change/compare_steps.h"
#include "kube/overlay.h"
#include "kube/selector.h"

static struct sending sending_of(const struct change *change, const struct owner *owner)
{
    return applier_sending(&(struct delivery){owner, change->next, change->applied, change->old});
}

bool change_is_replaced(const struct change *change)
{
    return sending_of(change, change->next_owner).is_replacing;
}

/* Appliers send classes before claims, so the new manifests' class counts. */
const struct object *change_class(const struct comparison *comparison, const struct change *change)
{
    const struct claim_record *record = record_of(change->item);
    if (!record || !record->terms.class.len)
        return NULL;
    const struct object *next =
        side_find(comparison->sides.next, KIND_STORAGE_CLASS, STR(""), record->terms.class).object;
    return next ? next : record->class ? record->class->object : NULL;
}

static struct update update_of(const struct comparison *comparison, const struct change *change)
{
    const struct snapshot *live = comparison->sides.live;
    const struct object *class = change_class(comparison, change);
    struct sending sending = sending_of(change, change->next_owner);
    return (struct update){
        .kind = change->kind,
        .applied = change->applied ? change->applied->root : NULL,
        .live = change->live ? change->live->root : NULL,
        .next = change->next->root,
        .is_server_side = sending.is_server_side,
        .is_replacing = sending.is_replacing,
        .minor = policy_minor_version(comparison->sides.policy),
        .storage_class = class ? class->root : NULL,
        .knows_classes = live && snapshot_has(live, KIND_STORAGE_CLASS),
    };
}

/* Whether the cluster's value has all of the new one's labels, and more. */
static bool only_lacks_labels(const struct change *change, const struct field_change *field)
{
    if (field->topic == TOPIC_TEMPLATE_METADATA)
        return !field->new;
    return field->topic == TOPIC_SELECTOR &&
           selector_matches(NODE_AT(change->next->root, "spec", "selector"),
                            NODE_AT(change->old->root, "spec", "selector", "matchLabels"));
}

/* These manifests may not be the last word: a later kustomization can add labels, and an overlay can patch.
 */
static void allow_for_later_steps(struct change *change)
{
    bool is_patched = overlay_patching(
        change->next,
        change->kind == KIND_CLAIM || change->kind == KIND_VOLUME ? "/spec" : "/spec/volumeClaimTemplates",
        str_of(NULL));
    for (size_t i = 0; i < change->fields.len; i++)
        if (change->fields.at[i].verdict == FIELD_REJECTED &&
            (is_patched || only_lacks_labels(change, &change->fields.at[i])))
            change->fields.at[i].verdict = FIELD_UNVERIFIED;
}

/* Under force, the old settings must keep the field too: a child can read new files before its own new
 * settings. */
static void drop_kept_fields(struct change *change)
{
    const struct applier_rules *rules = applier_rules(change->next_owner->applier);
    bool needs_both = sending_of(change, change->owner).force || sending_of(change, change->next_owner).force;
    size_t count = 0;
    for (size_t i = 0; i < change->fields.len; i++) {
        const struct path *path = &change->fields.at[i].path;
        if (!rules->keeps_field || !rules->keeps_field(change->next_owner, change->next, path) ||
            (needs_both && !rules->keeps_field(change->owner, change->next, path)))
            change->fields.at[count++] = change->fields.at[i];
    }
    change->fields.len = count;
}

void change_judge_fields(const struct comparison *comparison, struct change *change)
{
    /* Of a claim that only a template or a mount tells of, nothing is known for certain. */
    if (change->kind == KIND_OTHER || !change->next || !change->old || change->is_gone ||
        !(change->applied || change->live))
        return;
    /* A hook is made anew, not updated. */
    if (change_skipped_by(change) || applier_hook(change->next_owner->applier, change->next).marker)
        return;
    if (owners_are_same(change->owner, change->next_owner) &&
        comparison_outlook(comparison, change->owner).is_idle)
        return;
    struct update update = update_of(comparison, change);
    change->fields = update_compare(comparison->arena, &update);
    drop_kept_fields(change);
    if (comparison->sides.only_updates)
        allow_for_later_steps(change);
}
