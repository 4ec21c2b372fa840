/* Each cause of a deletion comes with the step that removes it, so the steps together are the remedy. */
#include "audit/steps.h"
#include "kube/workload.h"

/* In the order in which a remedy names them. */
enum measure {
    STEP_UNHOOK,
    STEP_UNFORCE,
    STEP_RETAIN_IN_MAKER,
    STEP_MARK,
    STEP_MARK_HOLDER,
    STEP_APPLY,
    STEP_NAME,
    STEP_COUNT
};

static const char apply[] = "apply the manifests, since it is the cluster's copy that counts";
static const char apply_by_hand[] =
    "put the marker on with kubectl annotate, since Flux does not update the object";

struct remedy {
    struct arena *arena;
    const struct inventory *inventory;
    const char *steps[STEP_COUNT];
    const char *marked, *marker; /* of STEP_MARK */
    bool is_beyond_markers;
};

static const char *title_of(const struct remedy *remedy, const struct item *item)
{
    return item->kind == KIND_CLAIM ? "the claim"
                                    : str_format(remedy->arena, "its %.*s", SV(item->id.kind)).ptr;
}

static void annotate(struct remedy *remedy, enum measure mark, const char *title, const char *marker)
{
    if (mark == STEP_MARK && remedy->marked)
        return;
    if (mark == STEP_MARK) {
        remedy->marked = title;
        remedy->marker = marker;
    } else if (str_is(str_of(remedy->marker), marker)) {
        title = str_format(remedy->arena, "%s and %s", remedy->marked, title).ptr;
        mark = STEP_MARK;
    }
    remedy->steps[mark] = str_format(remedy->arena, "annotate %s with %s", title, marker).ptr;
}

static void protect(struct remedy *remedy, const struct cause *cause, enum measure mark)
{
    const struct item *item = cause->item;
    enum applier applier = cause->by->applier;
    enum removal removal = cause->how == DELETED_BY_UNINSTALL ? REMOVAL_UNINSTALL : REMOVAL_PRUNE;
    const char *marker =
        applier_is_known(applier) ? applier_rules(applier)->full_marker : "its applier's keep marker";
    bool is_written = item->manifest && !applier_removes(cause->by, item->manifest, item->manifest, removal,
                                                         &remedy->inventory->facts)
                                             .deletes;
    remedy->is_beyond_markers |= !marker;
    if (marker && !is_written)
        annotate(remedy, mark, title_of(remedy, item), marker);
    if (item->live)
        remedy->steps[STEP_APPLY] =
            applier_skips_update(applier, item->manifest, item->live) ? apply_by_hand : apply;
    if (!applier_is_known(applier))
        remedy->steps[STEP_NAME] = "name the applier with --by";
}

/* Once the object is no hook, its applier owns it, and so it needs a marker. */
static void unhook(struct remedy *remedy, const struct cause *cause, enum measure mark)
{
    const struct item *item = cause->item;
    remedy->steps[STEP_UNHOOK] =
        str_format(remedy->arena, "remove the hook annotation from %s", title_of(remedy, item)).ptr;
    for (enum removal removal = REMOVAL_PRUNE; removal <= REMOVAL_UNINSTALL; removal++)
        if (applier_removes(cause->by, item->manifest, item->object, removal, &remedy->inventory->facts)
                .deletes)
            protect(remedy,
                    &(struct cause){removal == REMOVAL_PRUNE ? DELETED_BY_PRUNE : DELETED_BY_UNINSTALL, item,
                                    cause->by},
                    mark);
}

static void retain_in_set(struct remedy *remedy, const struct claim_record *claim)
{
    const struct item *set = claim->maker;
    if (set->manifest && stateful_set_deletes_claims(set->manifest))
        remedy->steps[STEP_RETAIN_IN_MAKER] = "set whenDeleted and whenScaled to Retain in its StatefulSet's "
                                              "persistentVolumeClaimRetentionPolicy";
    if (set->live ? stateful_set_deletes_claims(set->live) != NULL
                  : claim->item.live && object_is_owned_by(claim->item.live, "StatefulSet"))
        remedy->steps[STEP_APPLY] = apply;
}

/* `mark` is the step that annotates the object which these causes delete. Only the causes of the claim and
 * its maker, or only those that come through a Namespace or a CRD, are counted. */
static void counter(struct remedy *remedy, const struct cause *cause, enum measure mark, bool counts_holders)
{
    for (; cause; cause = cause->also) {
        bool is_held = cause->how == DELETED_WITH_NAMESPACE || cause->how == DELETED_WITH_DEFINITION;
        if (is_held && counts_holders)
            counter(remedy, cause->from, STEP_MARK_HOLDER, true);
        else if (cause->how == DELETED_WITH_RESOURCE)
            counter(remedy, cause->from, mark, counts_holders);
        else if (is_held || counts_holders != (mark == STEP_MARK_HOLDER))
            continue;
        else if (cause->how == DELETED_AS_HOOK)
            unhook(remedy, cause, mark);
        else if (cause->how == DELETED_BY_FORCE)
            remedy->steps[STEP_UNFORCE] = "drop the sync options Force=true and Replace=true";
        else if (cause->how == DELETED_BY_SCALING && record_of(cause->item)->made)
            remedy->steps[STEP_RETAIN_IN_MAKER] = cause->detail;
        else if (cause->how == DELETED_WITH_SET || cause->how == DELETED_BY_SCALING)
            retain_in_set(remedy, record_of(cause->item));
        else if (cause->by)
            protect(remedy, cause, mark);
    }
}

const char *remedy_against(struct arena *arena, const struct inventory *inventory, const struct cause *prune,
                           const struct cause *uninstall)
{
    struct remedy remedy = {arena, inventory};
    for (int counts_holders = 0; counts_holders < 2; counts_holders++) {
        counter(&remedy, prune, STEP_MARK, counts_holders);
        counter(&remedy, uninstall, STEP_MARK, counts_holders);
    }
    if (remedy.is_beyond_markers)
        return "Give its PV the reclaim policy Retain, since kubectl delete heeds no marker";
    size_t left = 0;
    struct buf text = {0};
    for (size_t i = 0; i < STEP_COUNT; i++)
        left += remedy.steps[i] != NULL;
    for (size_t i = 0; i < STEP_COUNT; i++) {
        if (!remedy.steps[i])
            continue;
        left--;
        buf_printf(&text, "%s%s", remedy.steps[i], left > 1 ? ", " : left ? ", and " : "");
    }
    if (!text.len)
        return "Give its PV the reclaim policy Retain";
    text.ptr[0] = (char)(text.ptr[0] - 'a' + 'A');
    return buf_finish(&text, arena).ptr;
}
