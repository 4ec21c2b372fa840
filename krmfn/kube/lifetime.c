#include "kube/lifetime.h"

const struct node *object_controller(const struct object *object)
{
    const struct node *owners = NODE_AT(object->root, "metadata", "ownerReferences");
    for (size_t i = 0; i < node_items(owners); i++)
        if (str_is(TEXT_AT(node_item(owners, i), "controller"), "true"))
            return node_item(owners, i);
    return NULL;
}

/* Such a claim is called POD-VOLUME, and a StatefulSet's is called TEMPLATE-POD. */
bool claim_is_ephemeral(const struct object *claim)
{
    const struct node *owner = object_controller(claim);
    struct str pod = TEXT_AT(owner, "name");
    return str_is(TEXT_AT(owner, "kind"), "Pod") && claim->id.name.len > pod.len &&
           str_equal(str_slice(claim->id.name, 0, pod.len), pod) && claim->id.name.ptr[pod.len] == '-';
}

bool object_is_terminating(const struct object *object)
{
    return NODE_AT(object->root, "metadata", "deletionTimestamp");
}
