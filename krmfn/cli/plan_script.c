#include "cli/plan_script.h"

#include "base/rules.h"
#include "harvest/lock.h"
#include "migrate/script.h"

void plan_script(struct run *run, const struct comparison *comparison)
{
    const struct snapshot *live = comparison->sides.live;
    if (!live) {
        findings_add(
            &run->findings, &rule_bad_usage, ERROR, NOWHERE,
            "--script needs --live: each step is guarded by the uid that its object has in the cluster")
            ->remedy = "Add --live with the output of " LIVE_DUMP ".";
        return;
    }
    if (lock_refuse(&run->findings, live, "uids, by which --script guards each step", LIVE_DUMP) ||
        !snapshot_is_consistent(live, &run->findings))
        return;
    struct migration migration = {&run->arena, &run->findings, comparison};
    size_t notes = run->findings.all.len;
    struct buf text = {0};
    migration_plan(&migration);
    if (!migration.is_blocked)
        migration_script_write(&text, &migration, notes);
    run_settle(run);
    if (findings_are_fatal(&run->findings))
        buf_free(&text);
    else
        run_print(run, &text);
}
