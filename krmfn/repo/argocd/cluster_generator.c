#include "repo/argocd/cluster_generator.h"

#include "kube/selector.h"
#include "repo/argocd/destination.h"
#include "repo/argocd/templates.h"
#include "repo/entries/manifest_files.h"
#include "repo/listing.h"
#include "repo/run/secrets.h"
#include "repo/unknown.h"

#define OWN_SERVER "https://kubernetes.default.svc"

struct registered {
    struct str name, server, project;
    const struct node *metadata;
};

struct registry {
    struct registered *at;
    size_t len, cap;
};

/* `secrets` is NULL for a Secret as its file has it. What an ExternalSecret fills in is not known. */
static struct str field_of(struct task *task, struct secrets *secrets, const struct node *root,
                           const char *key, struct str unknown)
{
    struct str value = TEXT_AT(cluster_secret_of(root), "data", key);
    if (cluster_secret_of(root) == root && !secrets_value(task->graph->arena, root, str_of(key), &value) &&
        !NODE_AT(root, "data", key) && !NODE_AT(root, "stringData", key))
        return STR("");
    if (cluster_secret_of(root) == root && secrets && !secrets_reveal(secrets, root, str_of(key), &value))
        return unknown;
    return value.len && !secrets_is_encrypted(value) && !str_contains(value, "{{") ? value : unknown;
}

/* An address that is not known only has to differ from those of the other clusters. */
static void add_cluster(struct task *task, struct registry *all, const struct node *root,
                        struct secrets *secrets)
{
    struct arena *arena = task->graph->arena;
    struct str unknown = unknown_mark(arena, STR(""));
    struct str stand_in = str_format(arena, "Secret/%.*s", SV(TEXT_AT(root, "metadata", "name")));
    VEC_PUSH(arena, *all,
             (struct registered){field_of(task, secrets, root, "name", unknown),
                                 field_of(task, secrets, root, "server", stand_in),
                                 field_of(task, secrets, root, "project", unknown),
                                 NODE_AT(cluster_secret_of(root), "metadata")});
}

/* Such Secrets are often applied by hand, since Argo CD needs them first. */
static void add_unapplied(struct task *task, struct registry *all)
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
                add_cluster(task, all, &documents.at[j].root, NULL);
    }
}

static struct registry find_clusters(struct task *task)
{
    struct registry all = {0};
    struct listing secrets = task_list(task, task->unit.namespace, is_cluster_secret);
    for (size_t i = 0; i < secrets.len; i++)
        add_cluster(task, &all, secrets.at[i]->rendered.root, jobs_secrets(&task->graph->renderer->jobs));
    if (!all.len && !task_halts(task))
        add_unapplied(task, &all);
    return all;
}

static const struct node *parameters_of(const struct task *task, const struct registered *cluster)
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
    struct registry all = find_clusters(task);
    if (!all.len && !task_halts(task))
        admit_ignorance(task, task_spec(task));
    bool adds_own = selector_is_empty(selector);
    for (size_t i = 0; i < all.len; i++) {
        adds_own &= !str_is(all.at[i].server, OWN_SERVER);
        if (selector_matches(selector, NODE_AT(all.at[i].metadata, "labels")))
            value_push(arena, results, parameters_of(task, &all.at[i]));
    }
    if (adds_own)
        value_push(arena, results,
                   parameters_of(task, &(struct registered){STR(OWN_CLUSTER), STR(OWN_SERVER)}));
    return results;
}
