/* An applier that nothing names. Each answer is the worst of Helm, Flux, Argo CD and kubectl. */
#include "appliers/parts.h"

static bool is_marked(const struct object *object, enum removal removal)
{
    return removal == REMOVAL_PRUNE && helm_rules.is_marked(object, removal) &&
           flux_rules.is_marked(object, removal) && argocd_rules.is_marked(object, removal);
}

/* Argo CD reads Helm's hooks too. */
static struct hook hook(const struct object *object)
{
    return argocd_rules.hook(object);
}

static const char *force_marker(const struct object *object)
{
    const char *marker = flux_rules.force_marker(object);
    return marker ? marker : argocd_rules.force_marker(object);
}

/* Server-side apply rejects the most. Only Argo CD has objects that ask to be replaced. */
static struct sending sending(const struct delivery *delivery)
{
    struct sending by_argocd = argocd_rules.sending(delivery);
    return by_argocd.is_replacing ? by_argocd : (struct sending){.is_server_side = true};
}

const struct applier_rules unknown_rules = {
    .name = "the applier",
    .is_server_side = true,
    .prunes = true,
    .is_marked = is_marked,
    .hook = hook,
    .force_marker = force_marker,
    .sending = sending,
};
