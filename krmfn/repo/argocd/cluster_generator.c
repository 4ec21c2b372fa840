#include "repo/argocd/cluster_generator.h"

#include "kube/selector.h"
#include "repo/argocd/destination.h"
#include "repo/argocd/templates.h"
#include "repo/entries/manifest_files.h"
#include "repo/listing.h"
#include "repo/run/secrets.h"
#include "repo/unknown.h"

#define OWN_SERVER "https://kubernetes.default.svc"

struct cluster {
    struct str name, server, project;
    const struct node *metadata;
};

struct clusters {
    struct cluster *at;
    size_t len, cap;
};

/* `written` has the values in the clear, or is NULL. What an ExternalSecret fills in is not known. */
static struct str field_of(struct arena *arena, const struct node *written, const char *key,
                           struct str unknown)
{
    const struct node *secret = cluster_secret_of(written);
    struct str value = {0};
    if (secret == written && !secrets_value(arena, written, str_of(key), &value))
        return written ? STR("") : unknown;
    if (secret != written)
        value = TEXT_AT(secret, "data", key);
    return value.len && !secrets_is_encrypted(value) && !str_contains(value, "{{") ? value : unknown;
}

/* An address that is not known only has to differ from those of the other clusters. */
static void add_cluster(struct arena *arena, struct clusters *all, const struct node *root,
                        const struct node *written)
{
    struct str unknown = unknown_mark(arena, STR(""));
    struct str stand_in = str_format(arena, "Secret/%.*s", SV(TEXT_AT(root, "metadata", "name")));
    VEC_PUSH(arena, *all,
             (struct cluster){
                 field_of(arena, written, "name", unknown), field_of(arena, written, "server", stand_in),
                 field_of(arena, written, "project", unknown), NODE_AT(cluster_secret_of(root), "metadata")});
}

/* Such Secrets are often applied by hand, since Argo CD needs them first. */
static void add_unapplied(struct task *task, struct clusters *all)
{
    struct arena *arena = task->graph->arena;
    struct tree_files files = manifest_files(arena, &task->graph->tree->root);
    for (size_t i = 0; i < files.len; i++) {
        struct documents documents = {0};
        if (!str_contains(files.at[i]->text, CLUSTER_SECRET_LABEL) || path_is_shelved(files.at[i]->path))
            continue;
        digest_add(&task->inputs, digest_view(&files.at[i]->digest));
        data_parse(arena, source_new(arena, "", files.at[i]->text), &documents);
        for (size_t j = 0; j < documents.len; j++)
            if (is_cluster_secret(&documents.at[j].root))
                add_cluster(arena, all, &documents.at[j].root, &documents.at[j].root);
    }
}

static struct clusters find_clusters(struct task *task)
{
    struct clusters all = {0};
    struct listing secrets = task_list(task, task->unit.namespace, is_cluster_secret);
    for (size_t i = 0; i < secrets.len; i++) {
        const struct rendered *secret = &secrets.at[i]->rendered;
        const struct node *written = secret->document ? &secret->document->root : NULL;
        add_cluster(task->graph->arena, &all, secret->root,
                    str_is(secret->id.kind, "Secret") ? written : secret->root);
    }
    if (!all.len && !task_halts(task))
        add_unapplied(task, &all);
    return all;
}

static const struct node *parameters_of(const struct task *task, const struct cluster *cluster)
{
    struct arena *arena = task->graph->arena;
    struct node *parameters = value_entry(arena, "name", value_string(arena, cluster->name));
    value_put_text(arena, parameters, "nameNormalized", templates_normalize(arena, cluster->name));
    value_put_text(arena, parameters, "server", cluster->server);
    value_put(arena, parameters, STR("project"), value_string(arena, cluster->project));
    value_put(arena, parameters, STR("metadata"),
              data_pick(arena, cluster->metadata, KEYS("labels", "annotations")));
    return templates_are_go(task) ? parameters : templates_flatten(arena, parameters);
}

/* A cluster that `argocd cluster add` registered is in no repository. */
static void admit_ignorance(struct task *task, const struct node *settings)
{
    struct task_part part = task_begin_part(task, settings);
    task_fail(task, "its clusters generator reads the clusters' Secrets, and the repository holds none; give "
                    "--repo the Applications that argocd appset generate -o yaml prints");
    task_end_part(task, part);
}

const struct node *cluster_generator_run(struct task *task, const struct node *clusters)
{
    struct arena *arena = task->graph->arena;
    const struct node *selector = NODE_AT(clusters, "selector");
    struct node *results = value_list(arena);
    if (!clusters || !unknown_check(task, selector, "its clusters generator"))
        return results;
    struct clusters all = find_clusters(task);
    if (!all.len && !task_halts(task))
        admit_ignorance(task, task_spec(task));
    bool adds_own = selector_is_empty(selector);
    for (size_t i = 0; i < all.len; i++) {
        adds_own &= !str_is(all.at[i].server, OWN_SERVER);
        if (selector_matches(selector, NODE_AT(all.at[i].metadata, "labels")))
            value_push(arena, results, parameters_of(task, &all.at[i]));
    }
    if (adds_own)
        value_push(arena, results, parameters_of(task, &(struct cluster){STR(OWN_CLUSTER), STR(OWN_SERVER)}));
    return results;
}
