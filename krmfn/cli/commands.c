#include "cli/commands.h"

#include "base/rules.h"
#include "carry/carry.h"
#include "checks/registry.h"
#include "doctor/rules.h"
#include "harvest/rules.h"
#include "migrate/rules.h"
#include "repo/rules.h"
#include "source/lint.h"
#include "transforms/transform.h"

extern const struct command command_fix, command_diff, command_check, command_audit, command_plan,
    command_helm, command_flux, command_init, command_harvest, command_doctor, command_explain;

const struct command *const commands[] = {
    &command_filter, &command_fix,     &command_diff, &command_check, &command_plan,
    &command_audit,  &command_helm,    &command_flux, &command_init,  &command_harvest,
    &command_doctor, &command_explain, NULL};

bool command_takes(const struct command *command, const struct option *option)
{
    return option->groups & (command->groups | GROUP_ALL) ||
           (command->options && str_in(str_of(option->name), command->options));
}

struct rule_collection {
    const struct rule **at;
    size_t len, cap;
};

/* A transform and the check whose finding it mends share their rule. */
static void collect(struct arena *arena, struct rule_collection *all, rule_list rules)
{
    for (; rules && *rules; rules++) {
        size_t i = 0;
        while (i < all->len && all->at[i] != *rules)
            i++;
        if (i == all->len)
            VEC_PUSH(arena, *all, *rules);
    }
}

rule_list rules_collect(struct arena *arena)
{
    const rule_list others[] = {carry_rules,   refusal_rules, doctor_rules,
                                harvest_rules, migrate_rules, repo_rules,
                                base_rules,    lint_rules,    RULES(&rule_file_skipped)};
    struct rule_collection all = {0};
    for (const struct transform *const *transform = transforms; *transform; transform++) {
        collect(arena, &all, RULES((*transform)->rule));
        collect(arena, &all, (*transform)->raises);
    }
    for (size_t i = 0; checks_rule(i); i++)
        collect(arena, &all, RULES(checks_rule(i)));
    for (size_t i = 0; i < COUNT(others); i++)
        collect(arena, &all, others[i]);
    for (const struct command *const *command = commands; *command; command++)
        collect(arena, &all, (*command)->raises);
    VEC_PUSH(arena, all, NULL);
    return all.at;
}
