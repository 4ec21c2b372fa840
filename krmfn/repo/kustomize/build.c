#include "repo/kustomize/build.h"

#include "repo/kustomize/copied_secrets.h"
#include "repo/kustomize/origin.h"
#include "repo/run/secrets.h"
#include "repo/unit_objects.h"

/* kustomize buries a syntax error deep in its message, and that may have been left out. */
static void explain_failure(struct task *task, const struct job *job)
{
    for (size_t i = 0; i < job->stage.files.len; i++) {
        struct tree_file *file = job->stage.files.at[i]->from;
        const char *problem = NULL;
        if (file && tree_is_yaml(file) && str_contains(file->text, "apiVersion") &&
            !written_documents(file, &problem)) {
            task->unit.unexamined = problem;
            return;
        }
    }
}

/* The job, with whatever it has copied from a Secret's values hidden. NULL if the task halts. */
static struct job *without_copies(struct task *task, struct job *done, struct job wish)
{
    struct arena *arena = task->graph->arena;
    if (!done->has_secrets || !copied_secrets_twin(&done->stage, &wish.stage))
        return done;
    const struct job *twin = jobs_ask(&task->graph->renderer->jobs, &wish);
    if (twin && twin->problem)
        task_fail(task, "with a stand-in for the value that it copies from a Secret, %s", twin->problem);
    if ((task->waits = !twin) || twin->problem)
        return NULL;
    return job_with_output(arena, done, secrets_hide_derived(arena, done->output, twin->output));
}

void kustomize_run(struct task *task, struct job *job, struct tree_file *folder)
{
    bool could_run = !task_halts(task);
    job->yields_manifests = true;
    job->is_private |= rendered_is_private(task->unit.manifest);
    for (size_t i = 0; could_run && i < job->stage.files.len; i++)
        job->quotes_secrets = job->quotes_secrets || secrets_may_be_in(job->stage.files.at[i]->text);
    struct job *done = task_run(task, job);
    if (!done && could_run && !task->waits)
        explain_failure(task, job);
    if (done && (done = without_copies(task, done, *job)))
        unit_take_output(task, done, folder);
}
