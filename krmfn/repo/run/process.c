#include "repo/run/process.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "repo/files/disk.h"
#include "repo/rules.h"

enum { DEFAULT_SECONDS = 120, MAX_MEMORY_GIB = 4 };

static const struct {
    const char *name, *purpose, *remedy;
} programs[] = {
    [PROGRAM_FLUX] = {"flux", "builds Flux Kustomizations",
                      "Install it: see https://fluxcd.io/flux/installation/, or run: "
                      "conda install -c conda-forge flux"},
    [PROGRAM_KUSTOMIZE] = {"kustomize", "runs postRenderers and builds Argo CD's kustomizations",
                           "Install it: see https://kubectl.docs.kubernetes.io/installation/kustomize/, or "
                           "run: conda install -c conda-forge kustomize"},
    [PROGRAM_HELM] = {"helm", "renders charts",
                      "Install it: see https://helm.sh/docs/intro/install/, or run: "
                      "conda install -c conda-forge kubernetes-helm"},
    [PROGRAM_GIT] = {"git", "reads commits and remotes", "Install it, for example with: apt-get install git"},
    [PROGRAM_TAR] = {"tar", "reads values files from packaged charts",
                     "Install it, for example with: apt-get install tar gzip"},
};

const char *program_name(enum program program)
{
    return programs[program].name;
}

const char *program_find(struct findings *findings, enum program program)
{
    struct str folders = str_of(getenv("PATH"));
    for (struct str folder; str_next_part(&folders, ':', &folder);) {
        const char *path = str_format(findings->arena, "%.*s/%s", SV(folder), programs[program].name).ptr;
        struct stat status;
        if (str_starts(folder, "/") && stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
            access(path, X_OK) == 0)
            return path;
    }
    findings_add(findings, &rule_program_missing, ERROR, NOWHERE, "%s, which %s, is not on PATH",
                 programs[program].name, programs[program].purpose)
        ->remedy = programs[program].remedy;
    return NULL;
}

unsigned process_time_limit(void)
{
    size_t seconds = 0;
    return str_to_count(str_of(getenv("CLAIMPIN_TIMEOUT")), &seconds) && seconds ? (unsigned)seconds
                                                                                 : DEFAULT_SECONDS;
}

size_t process_file_limit(void)
{
    struct rlimit limits;
    bool is_lower = getrlimit(RLIMIT_FSIZE, &limits) == 0 && limits.rlim_cur < SOURCE_MAX_BYTES;
    return is_lower ? (size_t)limits.rlim_cur : SOURCE_MAX_BYTES;
}

void process_inherit(struct arena *arena, struct process *process, const char *const *names)
{
    for (; *names; names++)
        if (getenv(*names))
            VEC_PUSH(arena, process->environment, str_format(arena, "%s=%s", *names, getenv(*names)).ptr);
}

/* A lower limit that is already there stays. */
static void limit(int resource, rlim_t most)
{
    struct rlimit limits;
    if (getrlimit(resource, &limits) == 0 && limits.rlim_cur > most)
        setrlimit(resource, &(struct rlimit){most, limits.rlim_max});
}

pid_t process_start(struct arena *arena, struct process process)
{
    VEC_PUSH(arena, process.arguments, NULL);
    VEC_PUSH(arena, process.environment, NULL);
    (void)signal(SIGCHLD, SIG_DFL); /* if it were ignored, no exit status would come */
    pid_t id = fork();
    if (id != 0)
        return id;
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    limit(RLIMIT_FSIZE, SOURCE_MAX_BYTES);
    limit(RLIMIT_DATA, (rlim_t)MAX_MEMORY_GIB << 30);
    limit(RLIMIT_CORE, 0);
    if (setsid() >= 0 && chdir(process.folder) == 0 && dup2(process.input, STDIN_FILENO) >= 0 &&
        dup2(process.output, STDOUT_FILENO) >= 0 && dup2(process.errors, STDERR_FILENO) >= 0)
        execve(process.path, (char *const *)process.arguments.at, (char *const *)process.environment.at);
    _exit(127);
}

void process_kill(pid_t id)
{
    kill(id, SIGKILL); /* it may not have its session yet */
    kill(-id, SIGKILL);
    waitpid(id, NULL, 0);
}
