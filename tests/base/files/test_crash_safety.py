"""Real processes that are killed, run side by side, or denied room or permission."""

import itertools
import os
import shutil
import signal
import subprocess
import sys

import pytest

from support import run, snapshot, write_project, write_tree

pytestmark = [pytest.mark.long, pytest.mark.skipif(os.name != "posix", reason="needs signals and permission bits")]

KILL = """
import itertools, os, sys
calls = itertools.count(1)
def watch(event, args):
    if event in ("os.link", "os.rename", "os.remove") and "project" in str(args[0]) and next(calls) == {}:
        os.kill(os.getpid(), 9)
sys.addaudithook(watch)
"""
LIMIT_FILES = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({0}, {0}))"
PADDING = "Some reasoning. " * 300
COMMANDS = {
    "emit": ["emit"],
    "fmt": ["fmt", "rdf"],
    "rename": ["adr", "rename", "ADR-1", "ADR-0009", "--apply"],
    "supersede": ["adr", "supersede", "ADR-2", "ADR-1", "--apply"],
}
READERS = {"emit": ["hash", "ontology"], "fmt": ["hash", "rdf"], "adr": ["adr", "list"]}
each_command = pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)


class Bench:
    """A project with stale output, and a temporary folder and home of its own."""

    def __init__(self, folder):
        self.project, self.temporary = folder / "project", folder / "temporary"
        self.temporary.mkdir()
        self.env = {**os.environ, "TMPDIR": str(self.temporary), "HOME": str(folder / "home")}
        self.env |= {"PYTHONDONTWRITEBYTECODE": "1", "ODRGEN_DEBUG": ""}
        write_project(self.project, {"type": "object"}, 'records = ["adr"]')
        record = "---\nstatus: accepted\n---\n\n# {}\n\n## Context\n\n{}\n"
        files = {
            "adr/0001-first.md": record.format("First", PADDING),
            "adr/0002-second.md": record.format("Second", "See [the first](0001-first.md)."),
            **{f"rdf/{name}.ttl": f'<urn:x:{name}> <urn:x:p> "{PADDING}" .' for name in "ab"},
        }
        assert run("emit", cwd=write_tree(self.project, files)).status == 0
        write_tree(self.project, {"schema.json": {"type": "object", "description": PADDING}})
        self.before = self.files()

    def start(self, command, prelude="", launcher=(), **env):
        program = [*launcher, sys.executable, "-c", f"{prelude}\nfrom odrgen.cli import main; main()", *command]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(program, cwd=self.project, env=self.env | env, text=True, **pipes)

    def run(self, *args, **options):
        process = self.start(*args, **options)
        stderr = process.communicate(timeout=120)[1]
        return process.returncode, stderr

    def files(self):
        return snapshot(self.project)

    def reset(self):
        shutil.rmtree(self.project)
        write_tree(self.project, self.before)

    def result_of(self, command):
        assert run(*command, cwd=self.project).status == 0
        after = self.files()
        assert after != self.before
        self.reset()
        return after

    def kill_between_two_files(self):
        """The renamed record is written; the old one is still there, and so is the link to it."""
        for moment in itertools.count(3):
            self.reset()
            assert self.run(COMMANDS["rename"], KILL.format(moment))[0] == -signal.SIGKILL
            if (self.project / "adr/0009-first.md").exists():
                return


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


@each_command
def test_a_kill_at_any_moment_loses_nothing_and_the_next_run_tidies_up(bench, command):
    before, after, undone = bench.before, bench.result_of(command), 0
    for moment in itertools.count(1):
        status, _ = bench.run(command, KILL.format(moment))
        if status == 0:
            break
        assert status == -signal.SIGKILL
        left = bench.files()
        assert all(left.get(name) in (before.get(name), after.get(name)) for name in before | after)
        assert any(name.endswith("-first.md") for name in left)
        undone += "change-undone" in bench.run(READERS[command[0]])[1]
        if command[0] == "fmt":  # Each file stands alone.
            assert bench.files().keys() == before.keys()
        else:
            assert bench.files() in (before, after)
        bench.reset()
    assert moment > 4
    assert bool(undone) == (command[0] != "fmt")
    assert bench.files() == after


def test_a_killed_edit_can_be_run_again_even_if_its_undoing_is_killed(bench):
    after = bench.result_of(COMMANDS["rename"])
    bench.kill_between_two_files()
    assert bench.run(["adr", "list"], KILL.format(1))[0] == -signal.SIGKILL
    assert bench.run(COMMANDS["rename"])[0] == 0
    assert bench.files() == after


def test_the_python_api_undoes_a_killed_edit_before_it_reads(bench):
    bench.kill_between_two_files()
    subprocess.run(
        [sys.executable, "-c", "import odrgen; odrgen.read_records('adr')"],
        cwd=bench.project,
        env=bench.env,
        check=True,
    )
    assert bench.files() == bench.before


def test_work_done_after_a_kill_is_never_undone(bench):
    bench.kill_between_two_files()
    write_tree(bench.project, {"adr/0002-second.md": "# Rewritten\n"})
    left = {name: content for name, content in bench.files().items() if "/.odrgen-" not in name}
    assert "change-unfinished" in bench.run(["adr", "list"])[1]
    assert bench.files() == left
    assert bench.run(["adr", "list"]) == (0, "")


@each_command
def test_runs_at_once_give_what_one_gives(bench, command):
    after = bench.result_of(command)
    processes = [bench.start(command) for _ in range(3)]
    assert not any("internal error" in process.communicate(timeout=120)[1] for process in processes)
    assert 0 in {process.returncode for process in processes} <= {0, 2}
    assert bench.files() == after


@each_command
@pytest.mark.parametrize("room", [0, 100, 4000])
def test_a_full_disk_changes_nothing(bench, command, room):
    status, stderr = bench.run(command, LIMIT_FILES.format(room))
    assert (status, "file-unwritable" in stderr) == (2, True)
    assert bench.files() == bench.before
    assert bench.run(["adr", "list"]) == (0, "")


@pytest.mark.parametrize("protected", ["adr", "adr/0001-first.md", "adr/0002-second.md"])
def test_what_is_read_only_stops_the_whole_change(bench, protected):
    launcher = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []
    if launcher and (not shutil.which("setpriv") or subprocess.run([*launcher, "true"]).returncode):
        pytest.skip("root may write anywhere, and cannot give that up here")
    (bench.project / protected).chmod(0o555)
    status, stderr = bench.run(COMMANDS["rename"], launcher=launcher)
    assert (status, "file-unwritable" in stderr) == (2, True)
    assert bench.files() == bench.before


def test_a_killed_edit_is_undone_without_the_temporary_folder(bench):
    bench.kill_between_two_files()
    shutil.rmtree(bench.temporary)
    assert "change-undone" in bench.run(["adr", "list"])[1]
    assert bench.files() == bench.before


@pytest.mark.parametrize("number", [signal.SIGTERM, getattr(signal, "SIGHUP", None)])
def test_an_edit_that_is_told_to_stop_is_whole_or_undone_before_it_ends(bench, number):
    after, outcomes = bench.result_of(COMMANDS["rename"]), []
    heeded = f"import signal; signal.signal({number:d}, signal.SIG_DFL)\n"  # Under nohup, SIGHUP starts ignored.
    for moment in range(1, 7):
        # The signal comes again at every later step, the undoing included.
        prelude = KILL.replace("==", ">=").replace(", 9)", f", {number:d})").format(moment)
        assert bench.run(COMMANDS["rename"], heeded + prelude) == (-number, "")
        outcomes.append([bench.before, after].index(bench.files()))
        bench.reset()
    assert outcomes == [0, 0, 0, 0, 1, 1]


def test_a_change_in_another_thread_is_undone_when_the_process_is_told_to_stop(bench):
    program = f"""{KILL.replace("os.kill(os.getpid(), 9)", "os.kill(os.getpid(), 15); time.sleep(0.5)").format(3)}
import pathlib, threading, time
from odrgen.base.files.termination import handling_termination
from odrgen.base.files.write import change_files
with handling_termination():
    threading.Thread(target=change_files, args=[dict.fromkeys(pathlib.Path("adr").iterdir(), b"new")]).start()
    time.sleep(60)
"""
    assert bench.run([], program) == (-signal.SIGTERM, "")
    assert bench.files() == bench.before


def test_a_change_may_span_more_folders_than_the_limit_on_open_files(tmp_path):
    program = """
import pathlib, resource
from odrgen.base.files.write import change_files
resource.setrlimit(resource.RLIMIT_NOFILE, (32, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
change_files({pathlib.Path(f"{n}/a"): b"a" for n in range(50)})
"""
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)
    assert len(snapshot(tmp_path)) == 50


@pytest.mark.parametrize(
    ("prelude", "status"),
    [
        ("import os; reader, writer = os.pipe(); os.close(reader); os.dup2(writer, 1)", 141),
        ("import os; reader, writer = os.pipe(); os.close(reader); os.dup2(writer, 1); os.dup2(writer, 2)", 141),
        ("import os, sys; os.close(1); sys.stdout = None", 0),
    ],
)
def test_an_edit_that_nobody_listens_to_is_made_whole(bench, prelude, status):
    after = bench.result_of(COMMANDS["rename"])
    assert bench.run(COMMANDS["rename"], prelude) == (status, "")
    assert bench.files() == after


def test_a_fault_of_our_own_asks_for_a_report_and_changes_nothing(bench):
    fault = "import os; os.fsync = lambda _: 1 / 0"
    status, stderr = bench.run(["emit"], fault)
    assert (status, "Traceback" in stderr) == (70, False)
    assert "internal error: ZeroDivisionError" in stderr
    assert "Please report" in stderr
    assert "Traceback" in bench.run(["emit"], fault, ODRGEN_DEBUG="1")[1]
    assert bench.files() == bench.before
