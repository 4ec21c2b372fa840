"""Prints the tables of docs/performance.md, and exits 1 if a figure misses its target."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from bench import backups, dumps, inputs, overlays, plan
from support import Claimpin, objects, stream

MB = 1_000_000
POLICY = "apiVersion: claimpin.dev/v1\nkind: StoragePolicy\nmetadata: {name: bench}\nspec:\n  retain: true\n"
SHAPES = [
    ("50,000 pairs of one class", inputs.pairs, 50_000),
    ("the same, and 50,000 unpinned claims of that class", inputs.pairs_and_rivals, 50_000),
    ("50,000 pairs through selectors", inputs.selectors, 50_000),
    ("50,000 pins", inputs.pins, 50_000),
    ("one edited mapping of 1,000,000 keys", inputs.huge_mapping, 1_000_000),
]


def table(*headings):
    print(f"\n| {' | '.join(headings)} |\n{'|---' * len(headings)}|")


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def ms(seconds):
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f} ms"


def identity(kind, metadata):
    return kind, metadata.get("namespace", ""), metadata["name"]


def merge_patches(edits, targets):
    """The edits of a report as one strategic merge patch for each object."""
    patches = {}
    for edit in edits:
        key = identity(edit["object"]["kind"], edit["object"])
        metadata = {field: edit["object"][field] for field in ("name", "namespace") if edit["object"][field]}
        empty = {"apiVersion": targets[key]["apiVersion"], "kind": key[0], "metadata": metadata}
        place = patches.setdefault(key, empty)
        for key in edit["path"][:-1]:
            place = place.setdefault(key, {})
        place[edit["path"][-1]] = edit.get("value")
    return patches.values()


class Benchmark:
    def __init__(self, options, folder):
        self.folder, self.runs, self.missed = folder, options.runs, 0
        self.claimpin = options.build / "claimpin"
        self.helpers = options.build / "tests/bench"
        self.charts = inputs.read_charts(options.corpus)

    def save(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def charts_file(self, form, size, counted_as=None):
        count = inputs.count_for(self.charts, counted_as or form, size)
        return self.save(f"{form} {size}", inputs.mixed(self.charts, form, count))

    def once(self, source, *command, status=0, said=b"volume-name-added"):
        """CPU seconds and peak bytes, with the output thrown away."""
        figures = self.folder / "figures"
        with source.open() as stdin:
            measured = [self.helpers / "bench_measure", figures, *command]
            done = subprocess.run(measured, stdin=stdin, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
        # A run that did the work has said so. Most inputs hold a pair.
        if done.returncode != status or (command[0] == self.claimpin and said not in done.stderr):
            sys.exit(f"{command} failed on {source.name}:\n{done.stderr.decode()[:2000]}")
        return [float(figure) for figure in figures.read_text().split()]

    def median(self, *jobs, runs=None, **outcome):
        """The median CPU time of each job. They take turns, so that a busy moment hits them all."""
        rounds = [[self.once(*job, **outcome)[0] for job in jobs] for _ in range(runs or self.runs)]
        return [statistics.median(times) for times in zip(*rounds, strict=True)]

    def judged(self, ratio, least=0.0, most=float("inf")):
        met = least <= ratio <= most
        self.missed += not met
        return f"{ratio:.{2 if ratio < 5 else 1}f}{'' if met else ' (missed)'}"

    def speed(self):
        table("input", "size", "claimpin", "`yq .`", "libyaml events", "yq / claimpin (≥ 10)", "claimpin / events")
        for form in inputs.FORMS:
            source = self.charts_file(form, 10 * MB, counted_as="stream")
            ours, events = self.median(
                (source, self.claimpin), (source, self.helpers / "bench_events"), runs=8 * self.runs
            )
            (yq,) = self.median((source, os.environ["YQ"], *(["-pj", "-oj"] if "JSON" in form else []), "."))
            ratios = self.judged(yq / ours, least=10), self.judged(ours / events)
            row(form, f"{source.stat().st_size / MB:.1f} MB", ms(ours), ms(yq), ms(events), *ratios)

    def small(self):
        table("input", "claimpin", "other", "other / claimpin")
        chart = min(self.charts, key=lambda chart: abs(len(inputs.joined(chart)) - 10_000))
        source = self.save("chart", inputs.mixed([chart], "stream", round(10_000 / len(inputs.joined(chart)))))
        ours, yq = self.median((source, self.claimpin), (source, os.environ["YQ"], "."), runs=10 * self.runs)
        row("a 10 kB chart, against `yq .` (≥ 10)", ms(ours), ms(yq), self.judged(yq / ours, least=10))

        # kustomize refuses duplicate keys, duplicate objects and numbers as keys, which real charts have.
        found = json.loads(json.dumps(objects(self.charts_file("stream", 1.2 * MB).read_text())))
        unique = {identity(each["kind"], each["metadata"]): each for each in found}
        source = self.save("resources.yaml", stream(*unique.values()))
        edits = Claimpin(self.claimpin).reported("-f", source).report["edits"]
        self.save("patches.yaml", stream(*merge_patches(edits, unique)))
        self.save("kustomization.yaml", "resources: [resources.yaml]\npatches: [{path: patches.yaml}]\n")
        ours, other = self.median((source, self.claimpin), (source, os.environ["KUSTOMIZE"], "build", self.folder))
        size = f"{source.stat().st_size / MB:.1f} MB"
        row(
            f"{size}, against `kustomize build` with the same edits as patches",
            ms(ours),
            ms(other),
            self.judged(other / ours),
        )

    def memory(self):
        table("100 MB as", "peak memory", "peak / input (≤ 2.5)")
        for form in inputs.FORMS:
            source = self.charts_file(form, 100 * MB)
            peak = self.once(source, self.claimpin)[1]
            row(form, f"{peak / MB:.0f} MB", self.judged(peak / source.stat().st_size, most=2.5))
            source.unlink()

    def scaling(self):
        table("input", "a tenth of it", "all of it", "ratio (≤ 13)")

        def compare(name, *jobs):
            tenth, whole = self.median(*jobs)
            row(name, ms(tenth), ms(whole), self.judged(whole / tenth, most=13))

        compare("a 100 MB stream", *((self.charts_file("stream", size * MB), self.claimpin) for size in (10, 100)))
        for name, shape, count in SHAPES:
            jobs = []
            for part, (text, spec) in enumerate(map(shape, (count // 10, count))):
                jobs.append(
                    (self.save(f"shape {part}", text), self.claimpin, "-c", self.save(f"policy {part}", POLICY + spec))
                )
            compare(name, *jobs)

    def doctor(self):
        table("`doctor` on a dump of", "a tenth of it", "all of it", "ratio (≤ 15)")
        for name, shape, count in dumps.SHAPES:
            sized = enumerate(map(shape, (count // 10, count)))
            jobs = [(self.save(f"dump {part}", text), self.claimpin, "doctor", *more) for part, (text, more) in sized]
            tenth, whole = self.median(*jobs, status=1, said=b"The data is")
            row(name, ms(tenth), ms(whole), self.judged(whole / tenth, most=15))

    def commands(self):
        table("command and input", "1,000 of each", "10,000 of each", "ratio (≤ 15)")
        for name, command, status, said, shape in (*inputs.COMMAND_SHAPES, *backups.SHAPES):
            words = [command] if command else []
            sources = [self.save(f"input {count}", shape(count)) for count in (1_000, 10_000)]
            result = Claimpin(self.claimpin)(*words, "-f", sources[0], status=status)
            if said not in result.out + result.err:
                sys.exit(f"{name}: the output lacks {said}")
            tenth, whole = self.median(*((path, self.claimpin, *words) for path in sources), status=status, said=b"")
            row(name, ms(tenth), ms(whole), self.judged(whole / tenth, most=15))

    def overlays(self):
        table("`diff` on chained kustomizations", "1,000", "10,000", "ratio (≤ 15)")
        for name, *shape in overlays.SHAPES:
            folders = [overlays.chain(self.folder / f"{name} {count}", count, *shape) for count in (1_000, 10_000)]
            jobs = [(folder / "flux.yaml", self.claimpin, "diff", folder) for folder in folders]
            tenth, whole = self.median(*jobs, status=1)
            row(name, ms(tenth), ms(whole), self.judged(whole / tenth, most=15))

    def change_job(self, command, rule, old, new, policy=""):
        """The job and its outcome, once a first run has shown that it does the work."""
        name = f"{command} {len(old)}"
        files = [self.save(f"{name} {part}", text) for part, text in enumerate((new, old, POLICY + policy))]
        words = [command, "--by=helm", "--from", files[1], "-c", files[2]]
        result = Claimpin(self.claimpin)(*words, "-f", files[0], status=None)
        if result.status > 1 or f"[{rule}]" not in result.out + result.err:
            sys.exit(f"{command} did not report {rule}:\n{result.err[:2000]}")
        return (files[0], self.claimpin, *words), {"status": result.status, "said": b""}

    def plan(self):
        old, new, _ = plan.charts(self.charts, 10 * MB)
        source = self.save("render", old)
        table("two renders of 10 MB", "time", "the filter on one", "ratio (≤ 3 for plan)")
        for command, rule, most in (("plan", "resize-refused", 3), ("--carry-over", "field-kept", float("inf"))):
            job, outcome = self.change_job(command, rule, old, new)
            rounds = [
                (self.once(*job, **outcome)[0], self.once(source, self.claimpin)[0]) for _ in range(4 * self.runs)
            ]
            ours, alone = map(statistics.median, zip(*rounds, strict=True))
            row(f"`{command}`", ms(ours), ms(alone), self.judged(ours / alone, most=most))

        table("change", "command", "a tenth of it", "all of it", "ratio (≤ 15)")
        real = ("two renders of 50 MB", partial(plan.charts, self.charts), 50 * MB, "resize-refused", "field-kept")
        for name, shape, count, *rules in (real, *plan.SHAPES):
            sized = shape(count // 10), shape(count)
            for command, rule in zip(("plan", "--carry-over"), rules, strict=True):
                (small, _), (large, outcome) = (self.change_job(command, rule, *sides) for sides in sized)
                tenth, whole = self.median(small, large, **outcome)
                row(name, f"`{command}`", ms(tenth), ms(whole), self.judged(whole / tenth, most=15))


def main():
    sections = ("speed", "small", "memory", "scaling", "commands", "plan", "doctor", "overlays")
    parser = argparse.ArgumentParser(prog="tests/bench/run", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--corpus", type=Path, help="a folder with rendered charts in charts/")
    parser.add_argument("--runs", type=int, default=5, help="how many runs to take the median of (default 5)")
    parser.add_argument("--only", choices=sections, action="append", help="run this section alone")
    options = parser.parse_args()
    if not options.corpus:
        print("No --corpus: the quickstart example stands in for real charts, so nearly every object is edited.")
    with tempfile.TemporaryDirectory() as folder:
        benchmark = Benchmark(options, Path(folder))
        for section in options.only or sections:
            getattr(benchmark, section)()
    return 1 if benchmark.missed else 0


if __name__ == "__main__":
    sys.exit(main())
