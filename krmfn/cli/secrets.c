#include "cli/secrets.h"

#include "base/base64.h"
#include "cli/clusters.h"
#include "kube/binding.h"
#include "kube/owner.h"
#include "repo/repo.h"
#include "report/mask.h"

/* What reports say beside the rules' own texts. */
#define OWN_WORDS "error warning notice note true false null none text level rule line file name kind"

static void add_written(struct mask *mask, const struct node *root)
{
    const struct node *encoded = NODE_AT(root, "data");
    const struct node *clear = NODE_AT(root, "stringData");
    for (size_t i = 0; i < node_entries(encoded); i++)
        mask_add_secret(mask, base64_decode(mask->arena, node_text(node_value(encoded, i))));
    for (size_t i = 0; i < node_entries(clear); i++)
        mask_add_secret(mask, node_text(node_value(clear, i)));
}

static void add_secrets(struct mask *mask, const struct run *run)
{
    for (size_t i = 0; i < run->findings.secrets.len; i++)
        mask_add_secret(mask, run->findings.secrets.at[i]);
    const struct input *inputs[] = {&run->input, &run->from, &run->with, &run->live};
    for (size_t n = 0; n < COUNT(inputs); n++) {
        for (size_t i = 0; i < inputs[n]->others.len; i++) {
            const struct object *object = inputs[n]->others.at[i];
            if (str_is(object->id.kind, "Secret") && !repo_rendered(object))
                add_written(mask, object->root);
        }
    }
}

static void spare_subject(struct mask *mask, const struct subject *id)
{
    mask_spare(mask, id->kind);
    mask_spare(mask, id->namespace);
    mask_spare(mask, id->name);
}

static void spare_place(struct mask *mask, struct place place)
{
    if (place.source)
        mask_spare(mask, str_of(place.source->name));
    if (place.subject)
        spare_subject(mask, place.subject);
}

static void spare_terms(struct mask *mask, struct terms terms)
{
    mask_spare(mask, terms.class);
    mask_spare(mask, terms.size);
}

static void spare_object(struct mask *mask, const struct object *object)
{
    spare_place(mask, object_place(object));
    if (object->terms)
        spare_terms(mask, *object->terms);
    mask_spare(mask, TEXT_AT(object->root, "spec", "volumeName"));
    for (size_t i = 0; i < node_items(object->volumes); i++)
        mask_spare(mask, TEXT_AT(node_item(object->volumes, i), "persistentVolumeClaim", "claimName"));
    for (size_t i = 0; i < node_items(object->templates); i++) {
        mask_spare(mask, TEXT_AT(node_item(object->templates, i), "metadata", "name"));
        spare_terms(mask, terms_of_claim(node_item(object->templates, i)));
    }
    for (const struct owner *owner = object->owner; owner; owner = owner->parent)
        spare_place(mask, owner->place);
}

/* An Ingress or a Certificate is often named after a secret domain, and no report is about those. */
static void spare_names(struct mask *mask, const struct run *run)
{
    const struct input *inputs[] = {&run->input, &run->from, &run->with, &run->live};
    for (size_t n = 0; n < COUNT(inputs); n++) {
        for (size_t i = 0; i < inputs[n]->objects.len; i++)
            spare_object(mask, inputs[n]->objects.at[i]);
        for (size_t i = 0; i < inputs[n]->others.len; i++)
            if (!str_in(inputs[n]->others.at[i]->id.kind,
                        KEYS("Ingress", "HTTPRoute", "Certificate", "Secret")))
                spare_place(mask, object_place(inputs[n]->others.at[i]));
    }
    for (size_t i = 0; i < run->findings.all.len; i++)
        spare_place(mask, run->findings.all.at[i]->place);
    for (size_t i = 0; i < run->options.repos.len; i++)
        mask_spare(mask, str_of(run->options.repos.at[i]));
}

static void for_each_run(struct mask *mask, const struct run *run,
                         void (*visit)(struct mask *mask, const struct run *run))
{
    const struct several *several = run->options.several;
    visit(mask, run);
    for (size_t i = 0; several && i < several->all.len; i++) {
        const struct cluster_run *own = several->all.at[i];
        if (own->run)
            visit(mask, own->run);
    }
}

void run_mask_secrets(const struct run *run, struct buf *report)
{
    struct arena scratch = {0};
    struct mask mask = {&scratch};
    struct str name;
    struct str value;
    for (size_t i = run->options.variables.len; i-- > 0;)
        if (str_cut(str_of(run->options.variables.at[i]), '=', &name, &value))
            mask_add_variable(&mask, name, value);
    for_each_run(&mask, run, add_secrets);
    if (mask.secrets.used) {
        for_each_run(&mask, run, spare_names);
        mask_spare(&mask, STR(OWN_WORDS));
        for (rule_list rule = run->rules; *rule; rule++)
            for (const char *const *text =
                     KEYS((*rule)->id, (*rule)->summary, (*rule)->explanation, (*rule)->remedy);
                 *text; text++)
                mask_spare(&mask, str_of(*text));
        mask_apply(&mask, report);
    }
    arena_free(&scratch);
}
