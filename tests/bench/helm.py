"""Times claimpin helm upgrade against plain helm upgrade, on a control plane on loopback.

Prints a table, and exits 1 if a figure misses its target. CPU time is that of the command and all that it starts.
"""

import argparse
import resource
import statistics
import sys
import tempfile
import time
from pathlib import Path

from support import Claimpin, stream
from support.cluster import Cluster
from support.guarded import NAME, Guarded, app, write_chart
from support.helm import MAJORS
from support.manifests import manifest, statefulset

MOST = 1.5
RBAC = "rbac.authorization.k8s.io"


def plain(api_version, kind, name, **fields):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, **fields}


def around(name):
    """What a chart usually has beside each workload."""
    pods = {"matchLabels": {"app": name}}
    role = {"apiGroup": RBAC, "kind": "Role", "name": name}
    return [
        plain("v1", "ServiceAccount", name),
        plain("v1", "Secret", name, stringData={"password": "x" * 32}),
        plain("v1", "ConfigMap", name, data={f"setting-{n}": "value " * 10 for n in range(50)}),
        plain(f"{RBAC}/v1", "Role", name, rules=[{"apiGroups": [""], "resources": ["pods"], "verbs": ["get"]}]),
        plain(f"{RBAC}/v1", "RoleBinding", name, roleRef=role, subjects=[{"kind": "ServiceAccount", "name": name}]),
        manifest("v1", "Service", name, {"selector": {"app": name}, "ports": [{"port": 80}]}),
        manifest("networking.k8s.io/v1", "NetworkPolicy", name, {"podSelector": pods}),
        manifest("policy/v1", "PodDisruptionBudget", name, {"selector": pods, "maxUnavailable": 1}),
    ]


def ordinary_chart(folder):
    """An application and its database, in 19 objects. Each upgrade changes their image."""
    text = stream(*app(), statefulset("db", storage_class="disk"), *around("web"), *around("db"))
    return write_chart(folder, text.replace("image: app", "image: app:{{ .Release.Revision }}"))


def timed(call, *args):
    def now():
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.perf_counter(), used.ru_utime + used.ru_stime

    start = now()
    call(*args)
    return [after - before for before, after in zip(start, now(), strict=True)]


def measure(helm, chart, runs):
    """The median wall and CPU time of each. They take turns, so that a busy moment hits both."""
    helm("install", NAME, chart)
    rounds = [[timed(call, "upgrade", NAME, chart) for call in (helm.plain, helm)] for _ in range(runs)]
    return [map(statistics.median, zip(*times, strict=True)) for times in zip(*rounds, strict=True)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--runs", type=int, default=11)
    parser.add_argument("--chart", type=Path, help="a real chart, in place of the made-up one")
    options = parser.parse_args()
    claimpin = Claimpin(options.build.resolve() / "claimpin")
    missed = False
    print(f"| | `helm upgrade` | `claimpin helm upgrade` | ratio (≤ {MOST}) | CPU, plain | CPU, guarded | CPU ratio |")
    print("|---" * 7 + "|")
    with tempfile.TemporaryDirectory() as folder, Cluster("1.34", folder) as cluster:
        chart = options.chart or ordinary_chart(Path(folder, "chart"))
        for major in MAJORS:
            home = Path(folder, f"helm{major}")
            home.mkdir()
            helm = Guarded(major, claimpin, cluster, home)
            (wall, cpu), (our_wall, our_cpu) = measure(helm, chart, options.runs)
            helm.plain("uninstall", NAME)
            cluster.clear()
            missed |= our_wall / wall > MOST
            ratio = f"{our_wall / wall:.2f}{' (missed)' if our_wall / wall > MOST else ''}"
            cells = (
                f"{wall:.2f} s",
                f"{our_wall:.2f} s",
                ratio,
                f"{cpu:.2f} s",
                f"{our_cpu:.2f} s",
                f"{our_cpu / cpu:.2f}",
            )
            print(f"| Helm {major} | {' | '.join(cells)} |", flush=True)
    sys.exit(missed)


if __name__ == "__main__":
    main()
