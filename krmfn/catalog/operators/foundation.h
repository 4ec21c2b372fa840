/* What claims stand on: drivers, provisioners, and Rook's clusters, pools and file systems. A claim that
 * stays can lose its data, or its way to the data, when one of these goes. */
#pragma once

#include "base/dict.h"
#include "kube/object.h"

struct foundation {
    struct key key;     /* equal to one of the footings of what stands on it */
    const char *effect; /* of deleting it; NULL if the object is no foundation */

    bool destroys_data;
    bool is_replaceable; /* it holds no data, so another object with the same key takes its place */
};

enum { FOOTINGS_MAX = 3 };

struct foundation foundation_of(const struct object *object);
/* What the volumes of a StorageClass, or a PV, stand on. Returns how many keys it wrote. */
size_t supply_footings(const struct object *supply, struct key keys[FOOTINGS_MAX]);

bool is_bucket_claim(const struct object *object);
/* Whether deleting a bucket claim deletes the bucket. `class` is NULL if it is not in sight. */
bool bucket_goes_with_claim(const struct object *class);
