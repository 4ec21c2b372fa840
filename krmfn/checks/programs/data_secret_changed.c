/* A database keeps the password of its first start, and encrypted files need the key that they were written
 * with. */
#include "checks/programs/events.h"

static void check_change(const struct check_context *context, const struct change *change)
{
    check_data_events(context, change, DATA_UNDER_OTHER_SECRET);
}

static void check_container(const struct check_context *context, const struct container *container,
                            struct texts *told)
{
    struct data_secrets secrets = container_data_secrets(container);
    for (size_t i = 0; i < secrets.len; i++) {
        const struct data_secret *secret = &secrets.at[i];
        if (secret->value.form != ENV_DRAWN ||
            env_value_stays(container->arena, &secret->value, secret->value.holder->owner))
            continue;
        const struct container_mount *mount =
            secret->is_key ? container_mount_below(container, STR(""))
                           : container_program_mount(container, container_data_folders(container).at);
        if (mount && texts_add(container->arena, told, secret->variable))
            check_report(context, WARNING, object_place_at(container->workload, container->node),
                         "the chart draws %s anew at every render under Argo CD, but the files on %.*s %s",
                         data_secret_title(context->arena, secret), SV(check_claim_name(container, mount)),
                         secret->is_key ? "are encrypted with the first key" : "keep the first value")
                ->remedy = "Put the value that is in the cluster now into a Secret of your own, and name "
                           "that in the chart's values (often existingSecret).";
    }
}

static void check_workload(const struct check_context *context, const struct workload *workload)
{
    if (!workload->state.object->owner)
        return;
    struct arena scratch = {0};
    struct texts told = {0};
    struct containers containers = check_containers(context, &scratch, workload);
    for (size_t i = 0; i < containers.len; i++)
        check_container(context, &containers.at[i], &told);
    arena_free(&scratch);
}

const struct check check_data_secret_changed = {
    .rule =
        {.id = "data-secret-changed",
         .summary = "A password or key that the files depend on changes",
         .explanation = "A database reads its password only at the first start, so its clients are locked "
                        "out once the Secret changes. The same holds for the names of its first user and "
                        "database. A variable "
                        "that ends in ENCRYPTION_KEY must stay as well. Argo CD renders charts without "
                        "lookup, so check --repo reports a chart that "
                        "draws such a value at random. What helm template renders for Helm or a HelmRelease "
                        "is no evidence, since the real upgrade "
                        "may look the old value up. No value is ever shown.",
         .remedy =
             "Keep the old value, in a Secret of your own, or change it inside the running program first."},
    .on_workload = check_workload,
    .on_change = check_change,
};
