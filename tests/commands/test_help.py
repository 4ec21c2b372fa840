"""Help, and what the program does differently on a terminal."""

import re
import shlex
import subprocess

import pytest
from support import ROOT, usage
from support.terminal import Terminal

APP = ROOT / "examples/quickstart/app.yaml"
COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def test_each_command_has_its_own_help(claimpin):
    for command in usage.commands(claimpin):
        result = claimpin(*usage.words(command), "--help")
        assert result.out.startswith(" ".join(["Usage: claimpin", *usage.words(command), "[OPTION]..."]))
        assert result.err == ""
        assert claimpin(*usage.words(command), "-h").out == result.out
        assert claimpin("help", *usage.words(command)).out == result.out


def test_each_example_is_a_valid_call_of_its_command(claimpin):
    for command in set(usage.commands(claimpin)) - {"helm"}:  # its arguments are Helm's
        (call,) = re.findall(r"(?:^|\| )claimpin\b([^|<>]*)", usage.example(claimpin, command))
        # The whole call is parsed before help is shown.
        assert claimpin(*shlex.split(call), "--help").out == claimpin(*usage.words(command), "--help").out


def test_help_lists_exactly_the_options_that_a_command_takes(claimpin, tmp_path):
    listed = {command: usage.options(claimpin, command) for command in usage.commands(claimpin) if command != "helm"}
    every = {name: value for options in listed.values() for name, value in options.items()}
    for command, options in listed.items():
        for name, value in every.items():
            choice = "helm" if name == "--by" else "text"
            call = [*usage.words(command), f"{name}={choice}" if value else name, "--help"]
            result = claimpin(*call, cwd=tmp_path, status=0 if name in options else 2)
            assert (f"has no option {name}" in result.err) == (name not in options)


def test_version_is_the_projects(claimpin):
    version = re.search(r"project\(claimpin VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
    assert claimpin("--version").out == claimpin("fix", "--version").out == f"claimpin {version}\n"


@pytest.mark.parametrize(
    ("call", "meant"),
    [
        ("--stritc", "--strict"),
        ("--existing-claims=Deployment/a/b=c", "--existing-claim"),
        ("-namespace", "--namespace"),
        ("--conf", "--config"),
        ("flux --relase=a.yaml", "--release"),
        ("--format jsno", "json"),
        ("chekc", "check"),
        ("explain claim-ref-kpet", "claim-ref-kept"),
    ],
)
def test_a_typo_is_refused_with_a_suggestion(claimpin, call, meant):
    result = claimpin(*call.split(), stdin=APP.read_text(), status=2)
    assert result.out == ""
    assert re.search(rf"closest is {meant}\b", result.err), result.err


def test_no_command_waits_for_a_terminal(claimpin, tmp_path):
    for command in set(usage.commands(claimpin)) - {"fix", "explain", "helm"}:
        with Terminal(claimpin.path, *usage.words(command), cwd=tmp_path) as terminal:
            status, screen = terminal.finish()
        assert status == 2, command
        assert "standard input is a terminal" in screen, command
        assert "--help" in screen, command


def test_a_named_file_needs_no_standard_input(claimpin):
    with Terminal(claimpin.path, "-q", "-f", APP) as terminal:
        assert terminal.finish() == (0, claimpin("-f", APP).out)


def diff_on_terminal(claimpin, **env):
    with Terminal(claimpin.path, "diff", "-q", APP, env=env) as terminal:
        status, screen = terminal.finish()
    assert status == 1
    return screen


@pytest.mark.parametrize("env", [{}, {"NO_COLOR": ""}])
def test_a_diff_is_coloured_on_a_terminal(claimpin, env):
    screen = diff_on_terminal(claimpin, **env)
    assert "\x1b[31m-  claimRef:" in screen
    assert "\x1b[32m+  volumeName: pv-wiki" in screen
    assert COLOUR.sub("", screen) == claimpin("diff", APP, status=1).out


@pytest.mark.parametrize("env", [{"NO_COLOR": "1"}, {"NO_COLOR": "0"}, {"TERM": "dumb"}])
def test_colour_can_be_turned_off(claimpin, env):
    screen = diff_on_terminal(claimpin, **env)
    assert "\x1b" not in screen
    assert screen == claimpin("diff", APP, status=1).out


def test_a_piped_diff_has_no_colour_though_the_shell_has_a_terminal(claimpin):
    with Terminal(claimpin.path, "diff", APP, stdout=subprocess.PIPE) as terminal:
        patch, _ = terminal.process.communicate(timeout=60)
    assert b"\n+  volumeName: pv-wiki\n" in patch
    assert b"\x1b" not in patch
