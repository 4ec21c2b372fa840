"""Times audit and plan on a repository of 100 releases, against a script that renders them one after another.

Prints a table, and exits 1 if a figure misses its target.
"""

import argparse
import resource
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from support import Claimpin, objects, run
from support.repos import CLAIM_TEMPLATE, ENTRY, Repository, chart_spec, kustomization, kustomize_file, release

CHARTS = 10
SCRIPT = """\
set -e
flux build kustomization flux-system --dry-run --path {entry} --kustomization-file root.yaml
for app in {apps}; do
    flux build kustomization "$app" --dry-run --path "apps/$app" --kustomization-file "{entry}/$app.yaml"
    helm template "$app" "charts/chart${{app#*-}}" --namespace "$app" --values "values/$app.yaml"
done
"""


def values(size, tag):
    return {"size": size, "ingress": {"enabled": True}, "image": {"tag": tag}}


def app_files(app, size="1Gi", tag="1.0"):
    """The values stand a second time in a file of their own, so that the script need not take them apart."""
    own = release(app, app, chart=chart_spec(f"./charts/chart{app.split('-')[1]}"), values=values(size, tag))
    return {
        f"{ENTRY}/{app}.yaml": kustomization(app, f"./apps/{app}"),
        f"apps/{app}/kustomization.yaml": kustomize_file("release.yaml"),
        f"apps/{app}/release.yaml": own,
        f"values/{app}.yaml": values(size, tag),
    }


def make(folder, apps):
    """Each chart is what `helm create` writes, and a claim."""
    repo = Repository(folder)
    for number in range(CHARTS):
        repo.write({f"charts/chart{number}/templates/claim.yaml": CLAIM_TEMPLATE})
        run(repo.real["helm"], "create", f"charts/chart{number}", cwd=repo.root)
    for app in apps:
        repo.write(app_files(app))
    return repo.write({"root.yaml": kustomization("flux-system", f"./{ENTRY}")}).commit()


def timed(action):
    """The wall time, the CPU time of all programs, and the result."""

    def clocks():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.monotonic(), usage.ru_utime + usage.ru_stime

    before, result, after = clocks(), action(), clocks()
    return after[0] - before[0], after[1] - before[1], result


def measure(claimpin, repo, apps, size):
    """One round. Each result is checked, so that no failure passes for speed."""
    shutil.rmtree(repo.cache, ignore_errors=True)
    repo.write(app_files(apps[0]))
    script = SCRIPT.format(entry=ENTRY, apps=" ".join(apps))
    serial = timed(lambda: run("/bin/sh", "-c", script, **repo.options))
    assert sum(own["kind"] == "PersistentVolumeClaim" for own in objects(serial[2].out) if own) == len(apps)
    flags = ("--repo", ENTRY, "-j", "2")
    audit = timed(lambda: claimpin.reported("audit", *flags, status=1, **repo.options))
    assert (len(audit[2].report["claims"]), audit[2].report["notExamined"]) == (len(apps), [])
    repo.write(app_files(apps[0], size))
    plan = timed(lambda: claimpin.reported("plan", *flags, "--from-git", "HEAD", **repo.options))
    assert [change["action"] for change in plan[2].report["changes"]] == ["grow"]
    shutil.rmtree(repo.cache)
    repo.write(app_files(apps[0], tag="1.1"))
    cold = timed(lambda: claimpin.reported("plan", *flags, "--from-git", "HEAD", **repo.options))
    assert (cold[2].report["changes"], cold[2].report["findings"]) == ([], [])
    return serial, audit, plan, cold


def main():
    parser = argparse.ArgumentParser(prog="tests/bench/run repo", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--releases", type=int, default=100)
    options = parser.parse_args()
    apps = [f"app{number}-{number % CHARTS}" for number in range(options.releases)]
    with tempfile.TemporaryDirectory() as folder:
        repo = make(Path(folder), apps)
        claimpin = Claimpin(options.build.resolve() / "claimpin")
        rounds = [measure(claimpin, repo, apps, f"{2 + number}Gi") for number in range(options.runs)]
    walls, cpus = ([statistics.median(own[i][clock] for own in rounds) for i in range(4)] for clock in (0, 1))
    script, audit = (walls, 0, "the script's time"), (cpus, 1, "the audit's CPU time")
    rows = [
        ("the script", script, 1),
        ("`audit`, with an empty cache", script, 0.7),
        ("`plan`, after one claim grows", script, 0.1),
        ("`plan` of a new image, with an empty cache", audit, 0.2),
    ]
    print(f"| {len(apps)} releases | time | CPU time | share | of | target |\n{'|---' * 6}|")
    misses = 0
    for row, (name, (clock, base, title), target) in enumerate(rows):
        share = clock[row] / clock[base]
        misses += share > target
        shown = f"≤ {target}" if target < 1 else ""
        print(f"| {name} | {walls[row]:.2f} s | {cpus[row]:.2f} s | {share:.3f} | {title} | {shown} |")
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main())
