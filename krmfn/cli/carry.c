#include "cli/carry.h"

#include "carry/carry.h"
#include "carry/rewind.h"
#include "checks/registry.h"
#include "checks/requests.h"
#include "cli/sides.h"
#include "edit/outcome.h"

/* The old side against what the other rules make of the input as it is carried so far. */
static const struct comparison *try_out(struct run *run, struct sides *sides)
{
    run->scene.input = carry_snapshot(run->carry);
    run_on_trial(run);
    sides->next = analysis_outcome(&run->analysis);
    return compare(&run->arena, sides);
}

void carry_open(struct run *run)
{
    run->carry = NEW(&run->arena, struct carry);
    *run->carry = (struct carry){&run->arena, &run->findings, &run->policy, run->scene.input,
                                 .can_add = !run->writes_patches};
}

void carry_finish(struct run *run)
{
    carry_remember(run->carry);
    run->scene.input = carry_snapshot(run->carry);
    run_analyse(run, STAGE_EDITED);
}

void carry_over(struct run *run, struct sides sides)
{
    sides.will_carry = true;
    const struct comparison *comparison = try_out(run, &sides);
    requests_report(comparison, &run->findings);
    carry_claims(run->carry, comparison);
    if (carry_fields(run->carry, try_out(run, &sides)))
        carry_pins(run->carry, try_out(run, &sides));
    carry_finish(run);
    if (run->carry->has_failed)
        return;
    sides.next = analysis_outcome(&run->analysis);
    sides.is_carried = true;
    comparison = compare(&run->arena, &sides);
    checks_run_on_changes(comparison, &run->findings);
    carry_report_unmounted(run->carry, comparison);
}

void carry_check_rewound(struct run *run, struct sides sides)
{
    sides.live = run->scene.live;
    sides.next = analysis_outcome(&run->analysis);
    sides.only_updates = true;
    if (!findings_reach(&run->findings, ERROR))
        checks_run_on_changes(compare(&run->arena, &sides), &run->findings);
}

void carry_run(struct run *run)
{
    struct sides sides;
    if (!sides_read(run, "--carry-over", &sides))
        return;
    bool is_rewound = rewind_failed_upgrade(&run->findings, &sides);
    carry_open(run);
    carry_over(run, sides);
    if (is_rewound)
        carry_check_rewound(run, sides);
}
