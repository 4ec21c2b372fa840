#include "repo/unseen_namespaces.h"

#include "kube/names.h"

/* A chart stays in its release's namespace, and a Kustomization in its targetNamespace. Others may go
 * anywhere. */
const struct texts *repo_unseen_namespaces(struct arena *arena, const struct repo *repo)
{
    struct texts *unseen = NEW(arena, struct texts);
    for (size_t i = 0; i < repo->unexamined.len; i++) {
        const struct owner *owner = &repo->unexamined.at[i]->owner;
        struct str namespace =
            str_or(owner->release_namespace, TEXT_AT(owner->root, "spec", "targetNamespace"));
        namespace = str_or(namespace, TEXT_AT(owner->root, "spec", "destination", "namespace"));
        texts_add(arena, unseen, text_is_unknown(namespace) ? STR("") : namespace);
        /* The applier's object goes with its own Namespace, and takes what it applied along. */
        if (owner->id.namespace.len)
            texts_add(arena, unseen, owner->id.namespace);
    }
    if (repo->skipped)
        texts_add(arena, unseen, STR(""));
    return unseen;
}
