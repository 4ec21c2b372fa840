#include "migrate/script.h"

#include "write/shell.h"

#define ACTION(action) (1U << (action))

static const char header[] =
    "#!/bin/sh\n"
    "# Written by claimpin plan. It prepares the cluster that the dump is from for the new manifests.\n"
    "#   1. Read it, and see that nothing applies the old manifests while it runs.\n"
    "#   2. Run it. If it is cut off, run it again.\n"
    "#   3. Apply the new manifests at once: that starts what it has stopped.\n"
    "# It changes nothing unless the cluster is as the dump shows it, or as an earlier run left it.\n";

/* Shell functions, each with the actions that need it; 0 stands for all. */
static const struct {
    unsigned actions;
    const char *text;
} functions[] = {
    {0, "stop() {\n"
        "    printf 'Stopped: %s\\n' \"$1\" >&2\n"
        "    exit 1\n"
        "}\n"},
    {0, "# Whether $now matches one of the patterns in $1, which | separates.\n"
        "matches() {\n"
        "    rest=\"$1|\"\n"
        "    while [ -n \"$rest\" ]; do\n"
        "        # shellcheck disable=SC2254\n"
        "        case $now in ${rest%%|*}) return 0 ;; esac\n"
        "        rest=${rest#*|}\n"
        "    done\n"
        "    return 1\n"
        "}\n"},
    {0, "# look KIND NAMESPACE NAME FIELDS: sets $now to those fields, or to absent.\n"
        "look() {\n"
        "    kind=$1 namespace=$2 name=$3 fields=$4\n"
        "    now=$(kubectl get \"$kind\" \"$name\" --namespace=\"$namespace\" --ignore-not-found -o "
        "\"jsonpath=$fields\") ||\n"
        "        stop \"$kind $name could not be looked up.\"\n"
        "    now=${now:-absent}\n"
        "}\n"},
    {0, "stale() {\n"
        "    stop \"$kind $name has changed: it is now '$now'. Take a new dump, and plan again.\"\n"
        "}\n"},
    {0, "# due BEFORE AFTER: whether to take the step now. Steps that are done must all come before those "
        "that are not.\n"
        "due() {\n"
        "    if matches \"$1\"; then\n"
        "        is_behind=true\n"
        "        \"$is_acting\"\n"
        "    elif matches \"$2\" && { \"$is_acting\" || ! \"$is_behind\"; }; then\n"
        "        false\n"
        "    else\n"
        "        stale\n"
        "    fi\n"
        "}\n"},
    {0, "pause() {\n"
        "    [ \"$waited\" -lt \"${CLAIMPIN_WAIT:-300}\" ] || stop \"still waiting for $1. Run this script "
        "again to go on.\"\n"
        "    waited=$((waited + 1))\n"
        "    sleep 1\n"
        "}\n"},
    {ACTION(TASK_DELETE) | ACTION(TASK_AWAIT),
     "# until_it_is TEST STATE: waits for the object that was looked at last.\n"
     "until_it_is() {\n"
     "    waited=0\n"
     "    until look \"$kind\" \"$namespace\" \"$name\" \"$fields\" && \"$@\"; do\n"
     "        pause \"$kind $name, which is '$now'\"\n"
     "    done\n"
     "}\n"},
    {ACTION(TASK_DELETE), "unlike() {\n"
                          "    ! matches \"$1\"\n"
                          "}\n"},
    {ACTION(TASK_EXPECT_PAUSE),
     "# paused RESOURCE SCOPE NAME FIELDS BUSY\n"
     "paused() {\n"
     "    if ! now=$(kubectl get \"$1\" \"$2\" --field-selector=\"metadata.name=$3\" -o \"jsonpath=$4\"); "
     "then\n"
     "        printf 'Could not see whether %s %s is at rest.\\n' \"$1\" \"$3\" >&2\n"
     "    elif matches \"$5\"; then\n"
     "        stop \"$1 $3 would undo the steps. Suspend it, or turn its self-healing off.\"\n"
     "    fi\n"
     "}\n"},
    {ACTION(TASK_EXPECT_USERS),
     "# strangers NAMESPACE CLAIM OWNERS: sets $found to the pods that mount the claim, but for those of "
     "these owners.\n"
     "strangers() {\n"
     "    owner='{.metadata.ownerReferences[0].kind}/{.metadata.ownerReferences[0].name}'\n"
     "    claims='{range .spec.volumes[*]}{.persistentVolumeClaim.claimName},{end}'\n"
     "    pods=$(kubectl get pod --namespace=\"$1\" -o \"jsonpath={range "
     ".items[*]}{.metadata.name}:$owner:,$claims {end}\") ||\n"
     "        stop \"the pods in $1 could not be looked up.\"\n"
     "    found=\n"
     "    for pod in $pods; do\n"
     "        owner=${pod#*:} owner=${owner%:*}\n"
     "        case $owner in ReplicaSet/*) owner=${owner%-*} ;; esac\n"
     "        now=\"$owner ${pod%%:*}\"\n"
     "        case $pod in *\",$2,\"*) matches \"$3\" || found=\"$found ${pod%%:*}\" ;; esac\n"
     "    done\n"
     "}\n"},
    {ACTION(TASK_EXPECT_USERS), "# until_idle NAMESPACE CLAIM\n"
                                "until_idle() {\n"
                                "    waited=0\n"
                                "    until strangers \"$1\" \"$2\" none && [ -z \"$found\" ]; do\n"
                                "        pause \"these pods to go:$found\"\n"
                                "    done\n"
                                "}\n"},
    {ACTION(TASK_STOP_PODS) | ACTION(TASK_LABEL_PODS),
     "# orphans NAMESPACE SET: sets $found to NAME:UID of each pod that the StatefulSet has left behind.\n"
     "orphans() {\n"
     "    pods=$(kubectl get pod --namespace=\"$1\" --selector=statefulset.kubernetes.io/pod-name \\\n"
     "        -o 'jsonpath={range "
     ".items[*]}{.metadata.name}:{.metadata.uid}:{.metadata.ownerReferences[0].uid} {end}') ||\n"
     "        stop \"the pods in $1 could not be looked up.\"\n"
     "    found=\n"
     "    for pod in $pods; do\n"
     "        stem=${pod%%:*}\n"
     "        case ${stem%-*}/$pod in \"$2\"/*:) found=\"${pod%:} $found\" ;; esac\n"
     "    done\n"
     "}\n"},
    {ACTION(TASK_STOP_PODS),
     "stop_pods() {\n"
     "    orphans \"$1\" \"$2\"\n"
     "    for pod in $found; do\n"
     "        printf '{\"apiVersion\":\"v1\",\"kind\":\"DeleteOptions\",\"preconditions\":{\"uid\":\"%s\"}}' "
     "\"${pod#*:}\" |\n"
     "            kubectl delete --raw \"/api/v1/namespaces/$1/pods/${pod%:*}\" -f - >/dev/null\n"
     "    done\n"
     "    waited=0\n"
     "    until orphans \"$1\" \"$2\" && [ -z \"$found\" ]; do\n"
     "        pause \"the pods of $2 to go\"\n"
     "    done\n"
     "}\n"},
    {ACTION(TASK_LABEL_PODS),
     "label_pods() {\n"
     "    orphans \"$1\" \"$2\"\n"
     "    for pod in $found; do\n"
     "        kubectl patch pod \"${pod%:*}\" --namespace=\"$1\" --type=merge -p \"$3\"\n"
     "    done\n"
     "}\n"},
};

static void add_word(struct buf *out, struct str word)
{
    buf_char(out, ' ');
    shell_quote(out, word);
}

static void add_call(struct buf *out, const char *start, struct str namespace, struct str name)
{
    buf_puts(out, start);
    add_word(out, namespace);
    add_word(out, name);
}

static void add_look(struct buf *out, const char *margin, const struct migration_task *task)
{
    buf_printf(out, "%slook %s", margin, shell_resource(task->kind));
    add_call(out, "", task->namespace, task->name);
    add_word(out, str_of(task->fields));
    buf_char(out, '\n');
}

static void add_apply(struct buf *out, const struct migration_task *task)
{
    buf_puts(out, "        printf '%s' ");
    shell_json(out, task->body);
    buf_puts(out, " |\n            kubectl apply");
    if (task->manager)
        buf_printf(out, " --server-side --field-manager=%s", task->manager);
    buf_puts(out, " -f -\n");
}

/* The new Deployment adopts the ReplicaSets that have its labels, and rolls out from them. */
static void add_replica_set_labels(struct buf *out, const struct migration_task *task)
{
    buf_puts(out, "        found=$(kubectl get replicaset --namespace=");
    shell_quote(out, task->namespace);
    buf_printf(out,
               " -o 'jsonpath={.items[?(@.metadata.ownerReferences[0].uid==\"%.*s\")].metadata.name}')\n",
               SV(task->uid));
    buf_puts(out, "        for replica_set in $found; do\n            kubectl patch replicaset "
                  "\"$replica_set\" --namespace=");
    shell_quote(out, task->namespace);
    buf_puts(out, " --type=merge -p ");
    shell_json(out, task->labels);
    buf_puts(out, "\n        done\n");
}

static void add_request(struct buf *out, const struct migration_task *task)
{
    add_look(out, "    ", task);
    add_call(out, "    if due", str_of(task->before), str_of(task->after));
    buf_puts(out, "; then\n");
    if (task->idle) {
        add_call(out, "        until_idle", task->idle->id.namespace, task->idle->id.name);
        buf_char(out, '\n');
    }
    if (task->labels)
        add_replica_set_labels(out, task);
    if (task->action == TASK_CREATE) {
        add_apply(out, task);
    } else if (task->action == TASK_PATCH) {
        buf_puts(out, "        ");
        shell_patch(out, task->kind, task->namespace, task->name, task->body);
        buf_char(out, '\n');
    } else {
        buf_puts(out, "        ");
        shell_delete(out, task->kind, task->namespace, task->name, task->body);
        buf_printf(out, "\n        until_it_is unlike '%.*s *'\n        echo \"$kind $name deleted\"\n",
                   SV(task->uid));
    }
    buf_puts(out, "    fi\n");
}

static void add_task(struct buf *out, struct arena *arena, const struct migration_task *task)
{
    switch (task->action) {
    case TASK_EXPECT:
        add_look(out, "    ", task);
        buf_puts(out, "    matches");
        add_word(out, str_of(task->after));
        buf_puts(out, " || stale\n");
        break;
    case TASK_EXPECT_USERS:
        add_call(out, "    strangers", task->namespace, task->name);
        add_word(out, str_of(task->after));
        buf_printf(out, "\n    [ -z \"$found\" ] || stop \"delete the pods that mount %.*s first:$found\"\n",
                   SV(task->name));
        break;
    case TASK_EXPECT_PAUSE:
        buf_printf(out, "    \"$is_acting\" || paused %s", task->resource);
        add_call(out, "",
                 task->namespace.len ? str_format(arena, "--namespace=%.*s", SV(task->namespace))
                                     : STR("--all-namespaces"),
                 task->name);
        add_call(out, "", str_of(task->fields), str_of(task->before));
        buf_char(out, '\n');
        break;
    case TASK_AWAIT:
        buf_puts(out, "    if \"$is_acting\"; then\n        fields=");
        shell_quote(out, str_of(task->fields));
        buf_puts(out, "\n        until_it_is matches");
        add_word(out, str_of(task->after));
        buf_char(out, '\n');
        add_apply(out, task);
        buf_puts(out, "    fi\n");
        break;
    case TASK_STOP_PODS:
    case TASK_LABEL_PODS:
        buf_puts(out, "    if \"$is_acting\"; then\n");
        add_call(out, task->labels ? "        label_pods" : "        stop_pods", task->namespace, task->name);
        if (task->labels) {
            buf_char(out, ' ');
            shell_json(out, task->labels);
        }
        buf_puts(out, "\n    fi\n");
        break;
    default:
        add_request(out, task);
    }
}

void migration_script_write(struct buf *out, const struct migration *migration, size_t notes)
{
    unsigned actions = 0;
    for (size_t phase = 0; phase < PHASE_COUNT; phase++)
        for (size_t i = 0; i < migration->tasks[phase].len; i++)
            actions |= ACTION(migration->tasks[phase].at[i].action);
    buf_puts(out, actions ? header : "#!/bin/sh\n");
    for (size_t i = notes; i < migration->findings->all.len; i++) {
        buf_puts(out, "#\n");
        shell_comment(out, migration->arena, migration->findings->all.at[i]);
    }
    if (!actions) {
        buf_puts(out, "echo 'This script has no step to take.'\n");
        return;
    }
    buf_puts(out, "set -euf\n\nsteps() {");
    for (size_t phase = 0; phase < PHASE_COUNT; phase++) {
        for (size_t i = 0; i < migration->tasks[phase].len; i++) {
            const struct migration_task *task = &migration->tasks[phase].at[i];
            buf_puts(out, "\n    # ");
            buf_add_printable(out, str_of(task->title));
            buf_char(out, '\n');
            add_task(out, migration->arena, task);
        }
    }
    buf_puts(out, "}\n");
    for (size_t i = 0; i < COUNT(functions); i++)
        if (!functions[i].actions || (functions[i].actions & actions))
            buf_printf(out, "\n%s", functions[i].text);
    buf_puts(out, "\n# Look at everything first, and only then act.\n"
                  "is_acting=false is_behind=false\n"
                  "steps\n"
                  "is_acting=true\n"
                  "steps\n"
                  "echo 'Done. Now apply the new manifests.'\n");
}
