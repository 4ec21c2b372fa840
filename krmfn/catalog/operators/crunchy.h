/* The claims of Crunchy's operator, which Percona's fork makes too. */
#pragma once

#include "catalog/operators/descriptor.h"

#define CRUNCHY_LABEL "postgres-operator.crunchydata.com/cluster"
#define CRUNCHY_METADATA(part)                                                   \
    .labels = "spec.metadata.labels," part "metadata.labels",                    \
    .annotations = "spec.metadata.annotations," part "metadata.annotations",     \
    .pod_labels = "spec.metadata.labels," part "metadata.labels",                \
    .pod_annotations = "spec.metadata.annotations," part "metadata.annotations", \
    .pod_stopped = "spec.shutdown or spec.pause"

#define CRUNCHY_DATA                                                                               \
    .each = "spec.instances[]", .series = "data of {.name|'0{i}'}",                                \
    .name = "{name}-{.name|'0{i}'}-*-pgdata", .pod_volume = "postgres-data", .count = ".replicas", \
    .spec = ".dataVolumeClaimSpec", CRUNCHY_METADATA(".")
#define CRUNCHY_WAL                                                                               \
    .each = "spec.instances[]", .when = ".walVolumeClaimSpec", .series = "wal of {.name|'0{i}'}", \
    .name = "{name}-{.name|'0{i}'}-*-pgwal", .pod_volume = "postgres-wal", .count = ".replicas",  \
    .spec = ".walVolumeClaimSpec", CRUNCHY_METADATA(".")
#define CRUNCHY_TABLESPACE                                                                            \
    .each = "spec.instances[].tablespaceVolumes[]", .series = "tablespace {.name} of {^name|'0{i}'}", \
    .name = "{name}-{^name|'0{i}'}-*-{.name}-tablespace", .pod_volume = "tablespace-{.name}",         \
    .count = "^replicas", .spec = ".dataVolumeClaimSpec", CRUNCHY_METADATA("^")
#define CRUNCHY_REPOSITORY                                                                        \
    .each = "spec.backups.pgbackrest.repos[]", .when = ".volume and !spec.backups.enabled=false", \
    .series = "backups in {.name}", .name = "{name}-{.name}", .pod_volume = "{.name}",            \
    .spec = ".volume.volumeClaimSpec", CRUNCHY_METADATA("spec.backups.pgbackrest.")
