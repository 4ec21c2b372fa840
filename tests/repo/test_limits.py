"""A render counts only if it is whole, and a small repository cannot take much memory."""

from pathlib import Path

import pytest
from support import run
from support.manifests import claim
from support.repos import ENTRY, chart, kustomize_file, release, settings

ALL = f"{ENTRY}/all.yaml"
FILLER = "{{ range until 6000 }}\n# filler filler filler filler filler\n{{ end }}\n"


def audit_within(claimpin, repo, limit):
    """`limit` is for the shell's ulimit."""
    script = f'ulimit {limit} && exec "$0" audit --repo {ENTRY} --offline --format json'
    return run("/bin/sh", "-c", script, claimpin.path, status=None, **repo.options).out


def test_output_that_is_cut_off_is_neither_believed_nor_cached(repo, claimpin, render):
    first = "{apiVersion: v1, kind: ConfigMap, metadata: {name: first}}\n" + FILLER
    repo.write(chart("charts/store", files={"templates/big.yaml": first}) | {ALL: release("db")})
    assert "the output of helm was cut off" in audit_within(claimpin, repo, "-f 256")
    assert list(render().claims) == ["apps/db"]


def test_a_programs_output_goes_to_no_disk_that_could_fill(repo, render, tmp_path):
    repo.write({ALL: claim("c")}).wrap("flux", f'echo "$(/bin/readlink /proc/$$/fd/1)" >>{tmp_path}/targets')
    assert list(render().claims) == ["default/c"]
    assert set((tmp_path / "targets").read_text().splitlines()) == {"/memfd:output (deleted)"}


def test_folders_of_plugins_that_name_each_other_twice_are_read_once(repo, render):
    files = {f"l{n}/kustomization.yaml": kustomize_file(*[f"../l{n + 1}"] * 2) for n in range(40)}
    files |= {"l40/kustomization.yaml": kustomize_file(), ALL: claim("c")}
    repo.write(files | {f"{ENTRY}/kustomization.yaml": kustomize_file("all.yaml", transformers=["../../l0"])})
    repo.wrap("flux", '[ "$1" != build ] || { echo staged >&2; exit 1; }')
    assert render().unexamined == {"flux-system": "flux failed: staged"}


def test_links_in_a_chart_cannot_multiply_its_folders_or_its_bytes(repo, render):
    def doubling(levels):
        links = {f"l{n}/{name}": Path(f"../l{n + 1}") for n in range(levels) for name in "ab"}
        return links | {"charts/store/files": Path("../../l0")}

    repo.write(chart("charts/store") | doubling(12) | {"l12/large": "x" * (1 << 20), ALL: release("db")})
    assert render().unexamined == {"db": "its files take more than 1024 MiB"}
    repo.write({"l12/large": None} | {name: link for name, link in doubling(28).items() if name not in doubling(12)})
    repo.write({"l28/small": ""})
    assert "too many files" in render().unexamined["db"]


def test_values_cannot_grow_without_limit_as_they_are_merged(repo, render):
    many = {f"key{n}": {"a": "b"} for n in range(5000)}
    references = [{"kind": "ConfigMap", "name": "one", "valuesKey": "v", "targetPath": "x"} for _ in range(1000)]
    objects = [release("db", valuesFrom=references, values=many), settings("ConfigMap", "one", "apps", v="1")]
    repo.write(chart("charts/store") | {ALL: objects})
    assert render().unexamined == {"db": "merging its values takes more than 128 MiB of memory"}


def test_aliases_cannot_multiply_a_kustomization(repo, render):
    levels = ["x0: &a0 [a, a, a, a, a, a, a, a, a]"]
    levels += [f"x{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 6)]
    repo.write(
        {f"{ENTRY}/kustomization.yaml": kustomize_file("../../base"), "base/kustomization.yaml": "\n".join(levels)}
    )
    assert "base/kustomization.yaml:1: aliases make the text more than 100 times" in render().unexamined["flux-system"]


@pytest.mark.parametrize(
    ("program", "reason"),
    [("head -c 70000000 /dev/zero", "is larger than 64 MiB"), ("yes | head -c 9000000", "has more than 4000000 lines")],
)
def test_output_past_a_limit_is_not_read(repo, render, program, reason):
    repo.write({ALL: claim("c")}).wrap("flux", f'[ "$1" != build ] || {{ PATH=/usr/bin:/bin; {program}; exit; }}')
    assert reason in render().unexamined["flux-system"]
