#include <signal.h>

#include "cli/commands.h"
#include "cli/helm.h"

int main(int count, char **words)
{
    /* A closed pipe or a file size limit should be a failed write, with a message and exit 2. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    return helm_is_meant(count, words) ? helm_main(count, words) : cli_main(count, words);
}
