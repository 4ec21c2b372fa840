#include "fix/edit_fit.h"

#include "kube/names.h"
#include "yaml/compare.h"

bool edits_equal(const struct object_state *a, const struct object_state *b)
{
    const struct edit *one = a->first_edit;
    const struct edit *other = b ? b->first_edit : NULL;
    for (; one && other; one = one->next, other = other->next) {
        if (one->op != other->op || one->depth != other->depth || !node_equal(one->value, other->value))
            return false;
        for (size_t i = 0; i < one->depth; i++)
            if (one->steps[i].index != other->steps[i].index ||
                !str_is(str_of(one->steps[i].key), other->steps[i].key))
                return false;
    }
    return !one && !other;
}

static bool only_sets(const struct object_state *state, const char *other_key)
{
    const char *const *keys =
        KEYS(FLUX_PRUNE, FLUX_SSA, HELM_RESOURCE_POLICY, ARGOCD_SYNC_OPTIONS, other_key);
    for (const struct edit *edit = state->first_edit; edit; edit = edit->next)
        if (edit->op != EDIT_SET || !str_in(str_of(edit->steps[edit->depth - 1].key), keys))
            return false;
    return true;
}

bool edits_only_mark(const struct object_state *state)
{
    return only_sets(state, NULL);
}

bool edits_only_protect(const struct object_state *state)
{
    return only_sets(state, "persistentVolumeReclaimPolicy");
}

static struct str item_name(const struct node *item)
{
    return str_or(TEXT_AT(item, "name"), TEXT_AT(item, "metadata", "name"));
}

bool edit_fits_file(const struct edit *edit, const struct node *written)
{
    const struct node *built = edit->object->root;
    struct path path = edit_path(edit);
    for (struct path item = path; item.len > 0; item.len--) {
        const struct node *own = path_get(written, &item);
        if (!item.steps[item.len - 1].key &&
            (!own || texts_differ(item_name(own), item_name(path_get(built, &item)))))
            return false;
    }
    if (edit->op == EDIT_REMOVE)
        return path_exists(written, &path);
    return edit->op != EDIT_SET ||
           str_equal(node_text(path_get(written, &path)), node_text(path_get(built, &path)));
}
