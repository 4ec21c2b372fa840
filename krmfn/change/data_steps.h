/* The judgements that changes_follow_data makes. Each adds events. */
#pragma once

#include "change/data_heirs.h"

/* Returns what upgrades the files, such as "the image", or NULL. That may move the files too. */
const char *data_judge_version(const struct data_heir *heir);
void data_judge_folders(const struct data_heir *heir, const char *upgrader);
void data_judge_resources(struct comparison *comparison);
void data_judge_secrets(const struct data_heir *heir);
/* The CSIDrivers in sight that ignore fsGroup, which data_judge_user needs. */
struct texts data_drivers_without_group(struct arena *arena, const struct sides *sides);
void data_judge_user(const struct data_heir *heir, const struct texts *drivers);
/* The hostPath and nfs volumes that a workload with a successor leaves. */
void data_judge_pod_volumes(const struct comparison *comparison, struct change *workload,
                            const struct containers *old);
