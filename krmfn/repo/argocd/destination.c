#include "repo/argocd/destination.h"

#include "base/buf.h"
#include "base/rules.h"
#include "kube/names.h"
#include "repo/files/data.h"

#define NAMESAKE "it applies to the cluster "

const struct node *cluster_secret_of(const struct node *root)
{
    if (str_is(TEXT_AT(root, "kind"), "ExternalSecret"))
        return NODE_AT(root, "spec", "target", "template");
    return str_is(TEXT_AT(root, "kind"), "SealedSecret") ? NODE_AT(root, "spec", "template") : root;
}

bool is_cluster_secret(const struct node *root)
{
    return str_in(TEXT_AT(root, "kind"), KEYS("Secret", "ExternalSecret", "SealedSecret")) &&
           str_is(TEXT_AT(cluster_secret_of(root), "metadata", "labels", CLUSTER_SECRET_LABEL), "cluster");
}

static struct str plain(struct str cluster)
{
    return str_starts(cluster, "https://kubernetes.default.svc") ? STR(OWN_CLUSTER) : cluster;
}

struct str destination_of(const struct unit *unit)
{
    const struct node *destination = NODE_AT(unit->owner.root, "spec", "destination");
    return plain(str_or(TEXT_AT(destination, "server"), TEXT_AT(destination, "name")));
}

static bool is_wanted(const struct renderer *renderer, struct str cluster)
{
    const struct paths *wanted = &renderer->settings->destinations;
    for (size_t i = 0; i < wanted->len; i++)
        if (str_equal(plain(str_of(wanted->at[i])), cluster))
            return true;
    return !wanted->len || !cluster.len;
}

bool destination_is_other(const struct task *task)
{
    struct str cluster = destination_of(&task->unit);
    return !str_is(cluster, OWN_CLUSTER) && !is_wanted(task->graph->renderer, cluster);
}

void destination_filter(struct task *task)
{
    struct unit *unit = &task->unit;
    size_t kept = 0;
    if (!task->graph->renderer->settings->destinations.len)
        unit->cluster = destination_of(unit);
    unit->is_elsewhere = !is_wanted(task->graph->renderer, destination_of(unit));
    if (!unit->is_elsewhere)
        return;
    for (size_t i = 0; i < unit->objects.len; i++)
        if (data_is_kind(unit->objects.at[i]->root, ARGO, "Application") ||
            data_is_kind(unit->objects.at[i]->root, ARGO, "ApplicationSet") ||
            is_cluster_secret(unit->objects.at[i]->root))
            unit->objects.at[kept++] = unit->objects.at[i];
    unit->objects.len = kept;
}

void destination_check(struct task *task)
{
    struct unit *unit = &task->unit;
    struct str here = unit->cluster;
    for (size_t i = 0; here.len && i < unit->objects.len; i++) {
        const struct rendered *object = unit->objects.at[i];
        const struct piece *first =
            rendered_makes_claims(object) ? graph_find(task->graph, &object->id) : NULL;
        struct str there = first ? first->rendered.unit->cluster : STR("");
        if (!there.len || str_equal(here, there))
            continue;
        unit->unexamined =
            str_format(task->graph->arena, NAMESAKE "%.*s, and %.*s has a %s too; give --destination %.*s",
                       SV(here), SV(there), subject_title(task->graph->arena, &object->id), SV(here))
                .ptr;
        unit->objects.len = unit->gaps = 0;
    }
}

struct paths destinations_apart(struct arena *arena, const struct repo *now, const struct repo *old)
{
    struct paths all = {0};
    struct texts seen = {0};
    bool have_namesakes = false;
    for (size_t i = 0; i < now->units.len + old->units.len; i++) {
        const struct unit *unit = i < now->units.len ? now->units.at[i] : old->units.at[i - now->units.len];
        have_namesakes |= str_starts(str_of(unit->unexamined), NAMESAKE);
        if (unit->cluster.len && texts_add(arena, &seen, unit->cluster))
            VEC_PUSH(arena, all, str_copy(arena, unit->cluster).ptr);
    }
    return have_namesakes ? all : (struct paths){0};
}

/* A name and an address may stand for the same cluster. */
bool owners_are_apart(const struct owner *a, const struct owner *b)
{
    struct str here = a && a->id.kind.len ? unit_of(a)->cluster : STR("");
    struct str there = b && b->id.kind.len ? unit_of(b)->cluster : STR("");
    return texts_differ(here, there) && (str_is(here, OWN_CLUSTER) || str_is(there, OWN_CLUSTER) ||
                                         str_contains(here, "://") == str_contains(there, "://"));
}

bool repo_has_destinations(const struct renderer *renderer, const struct repo *now, const struct repo *old)
{
    struct findings *findings = renderer->findings;
    const struct paths *wanted = &renderer->settings->destinations;
    struct texts used = {0};
    struct buf list = {0};
    for (size_t i = 0; wanted->len && i < now->units.len + old->units.len; i++) {
        struct str cluster =
            destination_of(i < now->units.len ? now->units.at[i] : old->units.at[i - now->units.len]);
        if (!cluster.len || texts_have(&used, cluster))
            continue;
        texts_add(findings->arena, &used, cluster);
        buf_printf(&list, "%s%.*s", list.len ? ", " : "", SV(cluster));
    }
    struct str all = str_or(buf_finish(&list, findings->arena), STR("none"));
    for (size_t i = 0; i < wanted->len; i++) {
        if (texts_have(&used, plain(str_of(wanted->at[i]))))
            continue;
        findings_add(findings, &rule_bad_usage, ERROR, NOWHERE,
                     "--destination %s: no Application goes there; their destinations are: %.*s",
                     wanted->at[i], SV(all))
            ->remedy = "Give a destination's name or server as the Applications write it.";
        return false;
    }
    return true;
}
