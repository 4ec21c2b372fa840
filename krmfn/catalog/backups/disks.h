/* Where a volume's bytes are: on the cluster's own disks, which may go with it, or outside. */
#pragma once

#include "kube/object.h"

/* The CSI driver of the volume, or else the provisioner of the class. Either may be NULL. */
struct str disks_driver(const struct object *volume, const struct object *class);
bool disks_driver_is_local(struct str driver);
bool disks_hold_volume(const struct object *volume);
/* Whether the host name is that of a Service. */
bool disks_host_is_inside(struct str host);
/* Whether the snapshots of this driver are known to be kept by a cloud, apart from the cluster. */
bool disks_snapshots_outlive(struct str driver);
