#include "edit/refusals.h"

#include "edit/edit.h"

const struct rule rule_unmatched = {
    .id = "unmatched",
    .summary = "A pin or an existingClaims entry matches nothing",
    .explanation = "A request that matched nothing would leave data on the wrong volume without a word, so "
                   "it is an error. Names change when a chart is upgraded or a release is renamed.",
    .remedy = "Correct the name. claimpin init lists every claim and volume by its real name.",
};

const struct rule rule_pair_conflict = {
    .id = "pair-conflict",
    .summary = "The sources disagree on which claim belongs on which volume",
    .explanation = "A pin, a volumeName, a claimRef and a selector point different ways, two claims want one "
                   "PV, or an object appears twice. claimpin does not choose: those objects stay unedited. "
                   "It is an error when a pin is involved.",
    .remedy = "Remove the link or the copy that is wrong. If namespaces tell them apart, pass -n.",
};

const struct rule rule_unsafe_edit = {
    .id = "unsafe-edit",
    .summary = "An object cannot be edited without changing something else",
    .explanation =
        "A shared anchor, a merge key or a duplicate key lies on the way to a field, or the edited text did "
        "not read back as intended. The whole object stays as it is. It is an error when the policy asks for "
        "the edit, also for an object that is skipped, encrypted or applied elsewhere.",
    .remedy = "Write that part out in plain YAML, or mark the object claimpin.dev/skip: \"true\".",
};

const struct rule rule_built_apart = {
    .id = "built-apart",
    .summary = "An overlay changes what an edit would rely on",
    .explanation =
        "A kustomization or a Flux Kustomization renames or moves a claim or its volume, or its patches "
        "delete one or change the claimRef, volumeName, selector or class. The files are then not what is "
        "applied, and a pin written into a shared base would hold for every overlay. The claim's spec is not "
        "edited, and the claimRef stays. Likewise, a Deployment keeps its strategy if a patch changes its "
        "rollingUpdate, and an entry of existingClaims is refused if an overlay changes the replicas, that "
        "volume or the claim's access modes.",
    .remedy = "Run claimpin on the built output, as a function in the last overlay, or write the pin as a "
              "patch there.",
};

const rule_list refusal_rules =
    RULES(&rule_unmatched, &rule_pair_conflict, &rule_unsafe_edit, &rule_built_apart);

bool analysis_is_ambiguous(struct analysis *analysis, struct match match, struct place request)
{
    if (match.other)
        findings_add(analysis->findings, &rule_pair_conflict, ERROR, request,
                     "the name is ambiguous: it matches %s and %s",
                     subject_title(analysis->arena, &match.object->id),
                     subject_title(analysis->arena, &match.other->id))
            ->remedy = "Write the name with its namespace, or under kustomize as it is after renaming.";
    return match.other;
}

bool edit_require(struct analysis *analysis, struct object_state *state)
{
    const char *obstacle = state_obstacle(state);
    state->is_requested = true;
    if (obstacle && !state->unsafe)
        findings_add(analysis->findings, state->is_twice ? &rule_pair_conflict : &rule_unsafe_edit, ERROR,
                     object_place(state->object), "the policy asks for an edit, but the object %s", obstacle)
            ->remedy = "Make the edit where the object is written, or take the request out of the policy.";
    return !obstacle;
}

void analysis_finish(struct analysis *analysis)
{
    size_t at = 0;
    for (const struct object_state *state;
         analysis->scene.unsafe->used && (state = edit_next_state(analysis, &at));) {
        if (!state->unsafe)
            continue;
        struct place place = object_place(state->object);
        place.offset = state->unsafe->at;
        findings_add(analysis->findings, &rule_unsafe_edit, state->is_requested ? ERROR : WARNING, place,
                     "is left unedited: %s", state->unsafe->why)
            ->stage = state->is_requested ? STAGE_BOTH : STAGE_EDITED;
    }
}
