#include "guard/cluster.h"

#include <stdlib.h>

#include "kube/names.h"
#include "repo/files/data.h"
#include "repo/files/disk.h"
#include "repo/rules.h"

#define BIT(kind) (1U << (kind))

enum {
    NAMESPACED = BIT(KIND_CLAIM) | BIT(KIND_DEPLOYMENT) | BIT(KIND_STATEFUL_SET),
    CLUSTER_WIDE = BIT(KIND_VOLUME) | BIT(KIND_STORAGE_CLASS),
};

/* With their groups, so that no custom resource of the same name is meant. */
static const struct {
    enum kind kind;
    const char *name, *unknown;
} resources[] = {
    {KIND_CLAIM, "persistentvolumeclaims", "which claims exist, and how they are marked"},
    {KIND_DEPLOYMENT, "deployments.apps", "what the Deployments mount now"},
    {KIND_STATEFUL_SET, "statefulsets.apps", "what the StatefulSets mount now"},
    {KIND_VOLUME, "persistentvolumes", "whether a volume retains its data"},
    {KIND_STORAGE_CLASS, "storageclasses.storage.k8s.io", "whether a claim can grow, or the default class"},
    {KIND_NAMESPACE, "namespaces", "how the Namespaces are marked"},
};

/* Helm's setting, and kubectl's flag for it. */
static const char *const connection_flags[][2] = {
    {"HELM_KUBECONTEXT", "context"},
    {"HELM_KUBEAPISERVER", "server"},
    {"HELM_KUBEASUSER", "as"},
    {"HELM_KUBECAFILE", "certificate-authority"},
    {"HELM_KUBETLS_SERVER_NAME", "tls-server-name"},
};

struct listing {
    struct str namespace;
    unsigned kinds;
    struct child *request;
};

/* Any user of the machine can read a command line, and a file would outlive a claimpin that is killed. So
 * kubectl gets the token from its environment, by way of this user. */
#define CREDENTIAL_API "client.authentication.k8s.io/v1beta1"
static const char token_user[] = "users:\n"
                                 "- name: claimpin-helm\n"
                                 "  user:\n"
                                 "    exec:\n"
                                 "      apiVersion: " CREDENTIAL_API "\n"
                                 "      command: printenv\n"
                                 "      args: [CLAIMPIN_CREDENTIAL]\n";

static void pass_token(struct cluster *cluster, struct str token, struct str kubeconfig)
{
    struct helm *helm = cluster->helm;
    struct arena *arena = helm->arena;
    const char *path = helm_scratch_path(helm, "user.yaml");
    if (!path)
        return;
    if (!disk_create(path, str_of(token_user)))
        report_errno(helm->findings, "write", path);
    struct node *credential = value_entry(arena, "apiVersion", value_string(arena, STR(CREDENTIAL_API)));
    value_put_text(arena, credential, "kind", STR("ExecCredential"));
    value_put(arena, credential, STR("status"), value_entry(arena, "token", value_string(arena, token)));
    VEC_PUSH(arena, cluster->environment,
             str_format(arena, "CLAIMPIN_CREDENTIAL=%.*s", SV(data_text(arena, credential))).ptr);
    kubeconfig = str_or(kubeconfig, str_format(arena, "%.*s/.kube/config", SV(str_of(getenv("HOME")))));
    VEC_PUSH(arena, cluster->environment, str_format(arena, "KUBECONFIG=%.*s:%s", SV(kubeconfig), path).ptr);
    VEC_PUSH(arena, cluster->connection, "--user=claimpin-helm");
}

static void connect_like_helm(struct cluster *cluster)
{
    struct helm *helm = cluster->helm;
    /* A kuberc can give kubectl defaults that Helm does not have, such as a selector. */
    VEC_PUSH(helm->arena, cluster->environment, "KUBERC=off");
    for (size_t i = 0; i < COUNT(connection_flags); i++) {
        struct str value = helm_setting(helm, connection_flags[i][0]);
        if (value.len)
            VEC_PUSH(helm->arena, cluster->connection,
                     str_format(helm->arena, "--%s=%s", connection_flags[i][1], value.ptr).ptr);
    }
    for (struct str groups = helm_setting(helm, "HELM_KUBEASGROUPS"), group; str_next_field(&groups, &group);)
        VEC_PUSH(helm->arena, cluster->connection, str_format(helm->arena, "--as-group=%.*s", SV(group)).ptr);
    if (str_is(helm_setting(helm, "HELM_KUBEINSECURE_SKIP_TLS_VERIFY"), "true"))
        VEC_PUSH(helm->arena, cluster->connection, "--insecure-skip-tls-verify");
    struct str kubeconfig = helm_call_value(&helm->call, "kubeconfig");
    struct str token = helm_setting(helm, "HELM_KUBETOKEN");
    if (token.len)
        pass_token(cluster, token, str_or(kubeconfig, str_of(getenv("KUBECONFIG"))));
    else if (kubeconfig.len)
        VEC_PUSH(helm->arena, cluster->connection,
                 str_format(helm->arena, "--kubeconfig=%.*s", SV(kubeconfig)).ptr);
}

static struct child *ask(const struct cluster *cluster, const char *const *words)
{
    struct helm *helm = cluster->helm;
    struct child *child = child_new(&helm->children, "kubectl");
    child_add(child, words);
    for (size_t i = 0; i < cluster->connection.len; i++)
        child_add(child, KEYS(cluster->connection.at[i]));
    child->environment = cluster->environment;
    child_capture(child);
    child_start(child);
    return child;
}

static void request_listing(struct cluster *cluster, struct str namespace, unsigned kinds)
{
    struct arena *arena = cluster->helm->arena;
    struct buf names = {0};
    for (size_t i = 0; i < COUNT(resources); i++)
        if (kinds & BIT(resources[i].kind))
            buf_printf(&names, "%s%s", names.len ? "," : "", resources[i].name);
    struct listing listing = {namespace, kinds,
                              ask(cluster, KEYS("get", buf_finish(&names, arena).ptr, "--output=json",
                                                str_format(arena, "--namespace=%.*s", SV(namespace)).ptr))};
    VEC_PUSH(arena, cluster->listings, arena_copy(arena, &listing, sizeof listing));
    cluster->listed |= kinds;
}

void cluster_request(struct cluster *cluster, struct helm *helm)
{
    *cluster = (struct cluster){helm};
    connect_like_helm(cluster);
    texts_add(helm->arena, &cluster->namespaces, helm->namespace);
    request_listing(cluster, helm->namespace, NAMESPACED | CLUSTER_WIDE);
    cluster->version_request = ask(cluster, KEYS("get", "--raw=/version"));
}

void cluster_request_more(struct cluster *cluster, const struct input *manifests)
{
    enum { MOST_AT_ONCE = 4 };
    for (size_t i = 0; i < manifests->objects.len; i++) {
        const struct object *object = manifests->objects.at[i];
        struct str namespace = object->kind == KIND_NAMESPACE ? object->id.name : object->id.namespace;
        if (object->kind == KIND_NAMESPACE && !(cluster->listed & BIT(KIND_NAMESPACE)))
            request_listing(cluster, cluster->helm->namespace, BIT(KIND_NAMESPACE));
        if (!namespace.len || !namespace_is_valid(namespace) ||
            !texts_add(cluster->helm->arena, &cluster->namespaces, namespace))
            continue;
        if (cluster->listings.len >= MOST_AT_ONCE)
            child_wait(cluster->listings.at[cluster->listings.len - MOST_AT_ONCE]->request);
        request_listing(cluster, namespace, NAMESPACED);
    }
}

/* A warning, or a line of the log such as "E0102 15:04:05 ..." about a metrics server that is down. */
static bool is_aside(struct str line)
{
    size_t number = 0;
    return !str_trim(line).len || str_starts(line, "Warning: ") ||
           (line.len > strlen("E0102") && strchr("IWE", line.ptr[0]) &&
            str_to_count(str_slice(line, 1, strlen("E0102")), &number));
}

/* kubectl lists what it may, and prints a line for each resource that it may not. Returns those kinds, or 0
 * if anything else went wrong. */
static unsigned find_forbidden(struct arena *arena, struct str errors)
{
    unsigned forbidden = 0;
    for (struct str line; str_next_part(&errors, '\n', &line);) {
        size_t i = 0;
        while (
            i < COUNT(resources) &&
            !str_starts(
                line,
                str_format(arena, "Error from server (Forbidden): %s is forbidden", resources[i].name).ptr))
            i++;
        if (i < COUNT(resources))
            forbidden |= BIT(resources[i].kind);
        else if (!is_aside(line))
            return 0;
    }
    return forbidden;
}

static bool read_listing(struct cluster *cluster, const struct listing *listing, struct input *dump)
{
    struct arena *arena = cluster->helm->arena;
    struct child *request = listing->request;
    unsigned forbidden =
        child_wait(request) ? 0 : find_forbidden(arena, buf_view(&request->errors->received));
    struct str text = buf_view(&request->output->received);
    if ((request->status && !forbidden) || (!text.len && forbidden != listing->kinds))
        return child_report(
            request, str_format(arena, "list what the namespace %.*s has", SV(listing->namespace)).ptr);
    cluster->forbidden |= forbidden;
    cluster->listed &= ~forbidden;
    input_add(dump, file_from_text(dump->files, "cluster", text), (struct scope){ORIGIN_DUMP});
    return true;
}

static bool read_version(struct cluster *cluster)
{
    struct arena *arena = cluster->helm->arena;
    if (!child_wait(cluster->version_request))
        return child_report(cluster->version_request, "read the cluster's version");
    const char *problem = NULL;
    const struct node *version =
        data_map(arena, "the version", buf_view(&cluster->version_request->output->received), &problem);
    struct str minor = TEXT_AT(version, "minor");
    while (minor.len && !char_is_digit(minor.ptr[minor.len - 1])) /* as in 29+ */
        minor.len--;
    if (minor.len && str_is(TEXT_AT(version, "major"), "1"))
        cluster->version = str_format(arena, "1.%.*s", SV(minor));
    return true;
}

bool cluster_await(struct cluster *cluster, struct input *dump)
{
    for (size_t i = 0; i < cluster->listings.len; i++)
        if (!read_listing(cluster, cluster->listings.at[i], dump))
            return false;
    cluster->listed &= ~cluster->forbidden;
    return read_version(cluster);
}

void cluster_report_unseen(const struct cluster *cluster, struct findings *findings, bool has_storage)
{
    for (size_t i = 0; i < COUNT(resources); i++) {
        bool is_needed = resources[i].kind == KIND_CLAIM && has_storage;
        if (!(cluster->forbidden & BIT(resources[i].kind)))
            continue;
        struct finding *finding =
            findings_add(findings, &rule_not_examined, is_needed ? WARNING : NOTICE, NOWHERE,
                         "this account may not list %s, so claimpin cannot see %s", resources[i].name,
                         resources[i].unknown);
        finding->pattern = finding->message;
        finding->remedy =
            is_needed ? "Give the account that right, or put not-examined under the policy's ignore."
                      : "The plan assumes the worse case. Give the account that right to get an exact one.";
    }
}
