/* Force answers a rejected change by deleting the object, a claim too. */
#include "checks/check.h"
#include "claims/fate.h"
#include "edit/appliers.h"

static void check_claim(const struct check_context *context, const struct claim *claim)
{
    const struct object *object = claim->state.object;
    const char *force = claim->is_dropped ? NULL : state_force(context->analysis, &claim->state);
    bool is_withheld = claim->pair && claim->pair->is_under_force;
    if (!force)
        return;
    /* An added claim that is not pinned would only take the place of the one that its controller makes. */
    if (is_withheld)
        check_remark(context, object->origin == ORIGIN_CREATED ? ERROR : WARNING, object_place(object),
                     "is not pinned to %.*s: under %s, the claim is deleted if the change is rejected",
                     SV(str_or(claim->pair->volume_name, STR("its volume"))), force)
            ->remedy = "Turn force off for the claim, or pass --live.";
    check_hazard(context, is_withheld, object_place(object),
                 "is under %s, and so is deleted at the first change that is rejected", force);
}

static void check_resource(const struct check_context *context, const struct object_state *resource)
{
    const char *force = state_force(context->analysis, resource);
    if (force)
        check_report(context, WARNING, object_place(resource->object),
                     "is under %s, and so is deleted with its claims at the first change that is rejected",
                     force)
            ->remedy = "Turn force off for this resource. Give the force marker only to the objects that "
                       "need it, such as Jobs.";
}

/* Every applier's object is rejected, as after a slip of the pen. */
static struct happening owners_are_invalid(const void *context, const struct item *item)
{
    (void)context;
    if (!item->stands_for || !item->owner)
        return (struct happening){0};
    return (struct happening){
        .next = item->object, .next_owner = item->owner, .hook_event = "upgrade", .invalid = "a slip"};
}

/* Force on a Kustomization also covers the HelmReleases and Kustomizations that it applies. */
static void check_inventory(const struct check_context *context, const struct inventory *inventory)
{
    struct event event = {inventory, owners_are_invalid};
    struct notes reported = {0};
    for (size_t i = 0; i < inventory->claims.len; i++) {
        const struct claim_record *claim = inventory->claims.at[i];
        struct fate fate = fate_of(&event, claim);
        const struct cause *root =
            fate.data == DATA_LOST && !record_is_expendable(inventory, claim) ? fate.cause : NULL;
        while (root && root->from)
            root = root->from;
        if (!root || root->how != DELETED_BY_FORCE ||
            !notes_add(context->arena, &reported, root, (void *)claim))
            continue;
        check_report(
            context, WARNING, root->item->place,
            "is under %s of %s, and so is deleted at the first change that is rejected, with the data in %s",
            str_is(str_of(root->detail), "its force option") ? "the force option" : root->detail,
            owner_title(context->arena, root->by), subject_title(context->arena, &claim->item.id))
            ->remedy = "Turn force off there, or give each claim a keep marker. Give the force marker only "
                       "to the objects that need it, such as Jobs.";
    }
}

const struct check check_force_enabled = {
    .rule =
        {.id = "force-enabled",
         .summary = "Flux or Argo CD may delete a claim to get a change through",
         .explanation =
             "Under force, any rejected change is answered by deleting the object and creating it again. For "
             "Flux that is force: enabled as an annotation or a label, in the manifest or in the cluster, or "
             "the Kustomization's spec.force. For Argo CD it is the sync option Force=true. Such a claim "
             "gets "
             "no edit to its spec unless --live proves it safe.",
         .remedy =
             "Turn force off for the claim. Give the marker only to the objects that need it, such as Jobs."},
    .on_claim = check_claim,
    .on_resource = check_resource,
    .on_inventory = check_inventory,
};
