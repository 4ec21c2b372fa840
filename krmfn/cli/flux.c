#include "base/rules.h"
#include "cli/commands.h"
#include "cli/write.h"
#include "edit/refusals.h"
#include "fix/earlier_pins.h"
#include "fix/patches.h"
#include "fix/release_guards.h"
#include "yaml/emit.h"
#include "yaml/value.h"

/* Claims come first: a HelmRelease may mount them. */
enum { RESOURCES, RELEASE, OUTPUTS };

struct outputs {
    const struct overlays *overlays[OUTPUTS];
    struct replacement at[OUTPUTS]; /* those that change */
    size_t len;
};

static const struct rule rule_flux_stale = {
    .id = "flux-stale",
    .summary = "Generated Flux patches or claims are out of date",
    .explanation = "claimpin flux --check found that the HelmRelease or the --resources file differs from "
                   "what this chart and policy give now.",
    .remedy = "Run the same command without --check, and commit the result.",
};

static const struct rule rule_resources_needed = {
    .id = "resources-needed",
    .summary = "A created claim has nowhere to go under Flux",
    .explanation = "A HelmRelease's postRenderers can edit and delete objects, but cannot add one.",
    .remedy = "Add --resources FILE, and list that file in the kustomization beside the HelmRelease.",
};

static bool read_all(struct run *run, struct release *release, struct outputs *outputs)
{
    const struct options *options = &run->options;
    if (options->check && !options->release && !options->resources)
        return findings_fail(&run->findings, &rule_bad_usage, NOWHERE,
                             "--check needs --release or --resources");
    if (str_is(str_of(options->release), "-") || str_is(str_of(options->resources), "-"))
        return findings_fail(&run->findings, &rule_bad_usage, NOWHERE,
                             "--release and --resources need a file");
    if (options->release_name && !options->release)
        return findings_fail(&run->findings, &rule_bad_usage, NOWHERE, "--release-name needs --release");
    walk_overlays(&run->arena,
                  (const char *[]){[RESOURCES] = options->resources, [RELEASE] = options->release}, OUTPUTS,
                  outputs->overlays);
    if (options->release && release_read(&run->files, options->release, options->release_name, release))
        run->default_namespace = release_namespace(release, outputs->overlays[RELEASE]);
    run->input.keeps_bulk = run->input.goes_to_kustomize = true;
    run_read_input(run);
    if (!run_read_context(run))
        return false;
    /* Or a failed helm template would strip every patch. */
    if (!run->input.object_count)
        findings_add(&run->findings, &rule_bad_input, ERROR, NOWHERE,
                     "the input is empty: it holds no objects")
            ->remedy = "Pipe in the output of helm template, and check that it succeeded.";
    return run->input.object_count > 0;
}

static bool holds_only_created_claims(struct run *run, const struct file *file)
{
    struct findings unheard = {.arena = &run->arena};
    struct documents documents = {0};
    if (!stream_read_all(&file->source, &unheard, &rule_bad_input, &documents))
        return false;
    for (size_t i = 0; i < documents.len; i++) {
        const struct node *root = &documents.at[i].root;
        struct query query = {kind_of(TEXT_AT(root, "apiVersion"), TEXT_AT(root, "kind")),
                              TEXT_AT(root, "metadata", "namespace"),
                              .name = TEXT_AT(root, "metadata", "name")};
        const struct object *same = index_find(&run->analysis.sight, query).object;
        if (!same || same->origin != ORIGIN_CREATED)
            return false;
    }
    return true;
}

static void check_created(struct run *run, const struct object *claim, const struct overlays *overlays)
{
    const struct overlay *moving = overlays_moving(overlays, claim->id.namespace);
    const struct overlay *renaming = overlays_renaming(overlays);
    struct str target = overlays_target(overlays);
    if (!run->options.resources)
        findings_fail(&run->findings, &rule_resources_needed, object_place(claim),
                      "is created by the policy, and a patch cannot add an object: --resources is missing");
    else if (moving && claim->id.namespace.len && !str_equal(target, claim->id.namespace))
        findings_add(&run->findings, &rule_built_apart, WARNING, object_place(claim),
                     "goes into %s, which %s moves to the namespace %.*s", run->options.resources,
                     moving->title, SV(moving->namespace))
            ->remedy = "Put that file where no kustomization sets another namespace.";
    else if (renaming)
        findings_add(&run->findings, &rule_built_apart, WARNING, object_place(claim),
                     "goes into %s, whose objects %s renames", run->options.resources, renaming->title)
            ->remedy = "Put that file where no kustomization has a namePrefix or nameSuffix.";
}

static void prepare_resources(struct run *run, struct outputs *outputs)
{
    for (size_t i = 0; i < run->analysis.edits.len; i++)
        if (run->analysis.edits.at[i]->op == EDIT_CREATE)
            check_created(run, run->analysis.edits.at[i]->object, outputs->overlays[RESOURCES]);
    if (!run->options.resources)
        return;
    struct generated file = {"--resources", run->options.resources,
                             run->options.check ? "" : RESOURCES_HEADER, patches_resources(&run->analysis),
                             holds_only_created_claims};
    struct replacement *replacement = &outputs->at[outputs->len];
    if (!write_plan(run, &file, replacement) || !write_changes_file(replacement))
        return;
    outputs->len++;
    if (replacement->old)
        resources_check_pins(&run->analysis, replacement->old);
}

static void prepare_release(struct run *run, const struct release *release, const struct node *entry,
                            struct outputs *outputs)
{
    size_t before = run->findings.all.len;
    release_check_render(&run->analysis, release, outputs->overlays[RELEASE], &run->input);
    if (run->findings.all.len > before) /* every pin would seem lost */
        return;
    release_check_pins(&run->analysis, release);
    release_check_mounts(&run->analysis, release, true);
    if (entry)
        release_check_usable(&run->findings, &release->document->root, release_place(release, NULL),
                             run->input.local_config);
    if (release_update(&run->findings, release, entry) && release->file->splices.len)
        outputs->at[outputs->len++] =
            (struct replacement){run->options.release, release->file, .text = file_pieces(release->file)};
}

static bool print_entry(struct run *run, const struct node *entry)
{
    struct buf text = {0};
    struct node *entries = value_list(&run->arena);
    value_push(&run->arena, entries, entry);
    emit_block(&text, &style_yaml, value_entry(&run->arena, "postRenderers", entries), 0);
    return run_print(run, &text);
}

static bool flux(struct run *run)
{
    struct release release = {0};
    struct outputs outputs = {0};
    if (!read_all(run, &release, &outputs) || !run_edit(run))
        return false;
    const struct node *entry = patches_entry(&run->analysis);
    prepare_resources(run, &outputs);
    if (release.file)
        prepare_release(run, &release, entry, &outputs);
    for (size_t i = 0; run->options.check && i < outputs.len; i++)
        findings_fail(&run->findings, &rule_flux_stale, NOWHERE, "%s is stale", outputs.at[i].path);
    if (!write_prepare(run, outputs.at, outputs.len) || run->options.check)
        return true;
    return (release.file || print_entry(run, entry)) && write_commit(run, outputs.at, outputs.len, "wrote");
}

const struct command command_flux = {
    .name = "flux",
    .summary = "turn the edits to a rendered chart into a HelmRelease's postRenderers",
    .description = "Reads a rendered chart, and prints the filter's edits as patches for a HelmRelease, "
                   "since Flux cannot run a program. With --release, it writes the patches into that file. "
                   "They replace the patches that claimpin wrote before, and your own stay. A patch cannot "
                   "add an object, so claims that the policy creates need --resources.",
    .example = "helm template harbor ./harbor | claimpin flux -c policy.yaml --release release.yaml "
               "--resources claims.yaml",
    .fails_when = "a finding is an error, or --check finds a file stale",
    .groups = FILTER_GROUPS | CARRY_GROUPS | GROUP_FILE | GROUP_FLUX,
    .raises = RULES(&rule_flux_stale, &rule_resources_needed, &rule_pin_lost, &rule_wrong_render,
                    &rule_patches_unusable),
    .run = flux,
};
