"""However people and their tools save a manifest, a policy or a dump, it means the same."""

import codecs
import json

import pytest
from input.samples import APP, CLAIM, DEPLOYMENT, DOCUMENTS, POLICY, VOLUME
from support import find, objects
from support.oracle import confirm, read, typed, value_of

BOM = "\ufeff"


def as_json(document, **layout):
    return json.dumps(objects(document)[0], **layout)


def crlf(documents):
    return "---\n".join(documents).replace("\n", "\r\n")


def typed_list(document):
    """As the API server answers: the items carry no kind."""
    (item,) = objects(document)
    version, kind = item.pop("apiVersion"), item.pop("kind")
    return json.dumps({"kind": f"{kind}List", "apiVersion": version, "metadata": {}, "items": [item]}, indent=2)


FORMS = {
    "BOM": lambda documents: BOM + "---\n".join(documents),
    "BOM before each file": lambda documents: "---\n".join(BOM + each for each in documents),
    "BOM before each separator": lambda documents: "".join(f"{BOM}---\n{each}" for each in documents),
    "BOM before each comment": lambda documents: "---\n".join(f"{BOM}# file\n{each}" for each in documents),
    "UTF-16LE": lambda documents: codecs.BOM_UTF16_LE + crlf(documents).encode("utf-16-le"),
    "UTF-16BE": lambda documents: codecs.BOM_UTF16_BE + crlf(documents).encode("utf-16-be"),
    "UTF-16 JSON": lambda documents: "\r\n".join(map(as_json, documents)).encode("utf-16"),
    "CRLF": crlf,
    "CRLF in the first file": lambda documents: "---\n".join([crlf(documents[:1]), *documents[1:]]),
    "comment on the separator": lambda documents: "".join(f"--- # next\n{each}" for each in documents),
    "comment against the separator": lambda documents: "".join(f"---# next\n{each}" for each in documents),
    "end markers": lambda documents: "".join(f"---\n{each}...\n" for each in documents),
    "end markers alone": lambda documents: "...\n".join(documents),
    "directive": lambda documents: "".join(f"%YAML 1.1\n---\n{each}...\n" for each in documents),
    "empty documents": lambda documents: "".join(f"---\n\n---\n# none\n---\n{each}" for each in documents) + "---\n",
    "null documents": lambda documents: "".join(f"null\n---\n{each}---\n" for each in documents),
    "trailing spaces": lambda documents: "---\n".join(documents).replace("\n", "  \n"),
    "trailing tabs": lambda documents: "---\n".join(each.replace("\n", "\t\n") for each in documents),
    "no final newline": lambda documents: "---\n".join(documents).rstrip(),
    "separator with no final newline": lambda documents: "---\n".join(documents) + "---",
    "JSON lines": lambda documents: "".join(as_json(each, ensure_ascii=False) + "\n" for each in documents),
    "JSON back to back": lambda documents: "".join(as_json(each, separators=(",", ":")) for each in documents),
    "pretty JSON": lambda documents: "\n".join(as_json(each, indent=4) for each in documents),
    "JSON with tabs": lambda documents: "\n".join(as_json(each, indent="\t") for each in documents),
    "JSON with a BOM": lambda documents: "\n".join(BOM + as_json(each) for each in documents),
    "JSON between separators": lambda documents: "".join(f"---\n{as_json(each)}\n" for each in documents),
    "JSON with escaped slashes": lambda documents: "".join(as_json(each).replace("/", "\\/") for each in documents),
    "flow YAML that starts like JSON": lambda documents: "\n---\n".join(
        as_json(each, ensure_ascii=False).replace('"kind"', "kind") for each in documents
    ),
}
LISTS = {
    "List": lambda documents: json.dumps(
        {"apiVersion": "v1", "kind": "List", "items": objects("---\n".join(documents))}
    ),
    "typed lists": lambda documents: "\n".join(map(typed_list, documents)),
}


def saved(form, documents):
    text = (FORMS | LISTS)[form](documents)
    return text.encode() if isinstance(text, str) else text


def decisions(report):
    edits = [{key: edit.get(key) for key in ("op", "object", "path", "value")} for edit in report["edits"]]
    return edits, [(finding["rule"], finding["object"]) for finding in report["findings"]]


@pytest.mark.parametrize("form", FORMS | LISTS)
def test_manifests(claimpin, build, form):
    text = saved(form, DOCUMENTS)
    clean, result = claimpin.reported(stdin=APP), claimpin.reported(stdin=text)
    assert find(clean.objects, "PersistentVolumeClaim", "web")["spec"]["volumeName"] == "pv-web"
    assert decisions(result.report) == decisions(clean.report)
    confirm(build, text, result.stdout, result.report)
    if form in FORMS:
        assert [each for each in value_of(read(build, result.stdout)) if each] == typed(clean.objects)
    assert claimpin(stdin=result.stdout).stdout == result.stdout


@pytest.mark.parametrize("form", FORMS)
def test_files_given_one_by_one(claimpin, build, tmp_path, form):
    for name, document in {"volume": VOLUME, "claim": CLAIM, "deployment": DEPLOYMENT}.items():
        (tmp_path / name).write_bytes(saved(form, [document]))
    result = claimpin("-f", "volume", "-f", "claim", "-f", "deployment", cwd=tmp_path)
    assert [each for each in value_of(read(build, result.stdout)) if each] == typed(claimpin(stdin=APP).objects)


@pytest.mark.parametrize("form", FORMS)
def test_policies(claimpin, tmp_path, form):
    (tmp_path / "policy").write_bytes(saved(form, [POLICY]))
    result = claimpin("-c", tmp_path / "policy", stdin=APP)
    assert result.stdout == claimpin("--set", "protect=argocd", "--set", "flux.ssa=IfNotPresent", stdin=APP).stdout
    assert "ssa: IfNotPresent" in result.out


@pytest.mark.parametrize("form", FORMS | LISTS)
def test_dumps(claimpin, tmp_path, form):
    (tmp_path / "dump").write_bytes(saved(form, [VOLUME, CLAIM + "  volumeName: pv-other\nstatus: {phase: Bound}\n"]))
    result = claimpin.reported("--live", tmp_path / "dump", stdin=APP, status=1)
    assert "bound-elsewhere" in result.rules
    assert "pv-other" in result.err


@pytest.mark.parametrize("text", ["", "\n", "# nothing\n", "---\n", BOM, "---\n...\n", "null\n"])
def test_input_without_objects_passes_through(claimpin, text):
    assert claimpin(stdin=text).out == text


def test_json_keeps_what_a_json_library_would_change(claimpin):
    odd = '"big": 9007199254740993, "exact": 1.10, "nul": "a\\u0000b", "pair": "\\ud83d\\ude00", "lone": "\\ud83d", '
    volume = as_json(VOLUME).replace('"capacity"', odd + '"capacity"')
    result = claimpin(stdin=volume + as_json(CLAIM))
    assert odd in result.out
    assert "claimRef" not in result.out
