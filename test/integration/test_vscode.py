# REQUIRES: code-server
"""The packed extension, in one session of a real editor, through a real browser."""

import json
import os
import re
import shutil
import signal
import subprocess
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import DIVERGENT, GOOD, ROOT, STRIDED, run, write
from playwright.sync_api import expect, sync_playwright

INSTALLED = ROOT / "build/vscode"
PATIENCE_MS = 120_000
OFFLINE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
SETTINGS = {
    "chat.disableAIFeatures": True,
    "editor.cursorBlinking": "solid",
    "editor.minimap.enabled": False,
    "editor.quickSuggestions": {"other": "off"},
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "git.enabled": False,
    "security.workspace.trust.enabled": True,
    "security.workspace.trust.startupPrompt": "never",
    "workbench.colorTheme": "Dark Modern",
    "workbench.editor.restoreViewState": False,
    "workbench.reduceMotion": "on",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}
DISCARD = {"key": "f6", "command": "workbench.action.revertAndCloseActiveEditor"}
# A shell would split this, and run part of it.
ODD_NAME = "é $(touch ran) #1.cl"
FILES = {
    ".vscode/settings.json": json.dumps(
        {"kernlint.path": "./not here", "kernlint.arguments": ["--ignore=performance"]}
    ),
    ODD_NAME: STRIDED.replace("  out", "  /* é😀 */ out"),
    "blur.cl": (ROOT / "examples/blur.cl").read_text(),
    "good.cl": GOOD,
    "wait.ocl": DIVERGENT,
    "step.h": "#define STEP 16\n",
    "stepped.clcpp": '#include "step.h"\n' + STRIDED.replace("16", "STEP"),
    "host.py": f'SOURCE = """\n{STRIDED}"""\n'.replace("fill", "hosted"),
}


class Editor:
    def __init__(self, page, home):
        self.page, self.home, self.project = page, home, home / "my project"
        self.text = page.locator(".editor-instance .view-lines")
        self.problems = page.locator(".markers-panel .monaco-list-row[aria-level='2']")
        self.messages = page.locator(".notifications-toasts .notification-list-item-message")

    def command(self, title):
        self.page.keyboard.press("F1")
        self.page.locator(".quick-input-box input").fill(">" + title)
        self.page.locator(".quick-input-list").get_by_text(title, exact=True).first.click()

    def open(self, name):
        self.page.locator(".explorer-folders-view").get_by_text(name, exact=True).dblclick()
        expect(self.page.locator(".tab.active .label-name")).to_have_text(name)
        expect(self.page.locator(".editor-instance .monaco-editor.focused")).to_be_visible()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def go_to_problem(self):
        """Selects the text that it is about."""
        self.problems.locator(".marker-source").dblclick()
        expect(self.page.locator(".editor-instance .monaco-editor.focused")).to_be_visible()

    def shows(self, *rules):
        expect(self.problems).to_have_text([re.compile(f"kernlint{rule}") for rule in rules])

    def close_all(self):
        tabs = self.page.locator(".tabs-container .tab")
        for left in reversed(range(tabs.count())):
            self.press(DISCARD["key"].title())
            expect(tabs).to_have_count(left)

    def says(self, text):
        expect(self.messages.filter(has_text=text)).to_be_visible()

    def configure(self, **settings):
        own = {f"kernlint.{name}": value for name, value in settings.items()}
        write({self.home / "user/Machine/settings.json": json.dumps(own)})


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packed") / "new folder"
    run(ROOT / "editors/vscode/pack", folder)
    (packed,) = folder.iterdir()
    return packed


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vscode")
    write({folder / "my project" / name: text for name, text in FILES.items()})
    write({folder / "user/User/settings.json": json.dumps(SETTINGS)})
    write({folder / "user/User/keybindings.json": json.dumps([DISCARD])})
    write({folder / "user/Machine/settings.json": "{}"})
    return folder


@pytest.fixture(scope="module")
def address(package, home):
    # The `code-server` script would split its arguments at spaces.
    command = [INSTALLED / "bin/node", INSTALLED / "share/code-server/out/node/entry.js"]
    command += ["--disable-telemetry", "--disable-update-check"]
    command += ["--user-data-dir", home / "user", "--extensions-dir", home / "extensions"]
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "EXTENSIONS_GALLERY": "{}"}
    # Otherwise extensions get the PATH of a login shell.
    environment["VSCODE_CLI"] = "1"
    run(*command, "--install-extension", package, env=environment)
    command += ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-proxy"]
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as server:
        try:
            announced = (re.search(r"listening on (http://\S+)", line) for line in server.stdout)
            yield next(filter(None, announced))[1]
        finally:
            os.killpg(server.pid, signal.SIGKILL)


@pytest.fixture(scope="module")
def session(address, home):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path="/usr/bin/chromium", args=[OFFLINE])
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.set_default_timeout(PATIENCE_MS)
        editor = Editor(page, home)
        page.goto(f"{address}?folder={editor.project}")
        page.locator("#status\\.problems").click()
        yield editor


@pytest.fixture
def editor(session):
    yield session
    session.configure()
    session.close_all()
    session.shows()


def test_the_package_describes_itself(package):
    version = run("kernlint", "--version").stdout.split()[1]
    assert package.name == f"kernlint-{version}.vsix"
    archive = zipfile.ZipFile(package)
    assert json.loads(archive.read("extension/package.json"))["version"] == version
    manifest = ElementTree.fromstring(archive.read("extension.vsixmanifest"))
    assert manifest.find(".//{*}Identity").get("Version") == version
    assert archive.read(manifest.findtext(".//{*}License")) == (ROOT / "LICENSE").read_bytes()
    assert {asset.get("Path") for asset in manifest.find("{*}Assets")} < set(archive.namelist())
    types = ElementTree.fromstring(archive.read("[Content_Types].xml"))
    assert {Path(name).suffix for name in archive.namelist()} == {".xml"} | {
        each.get("Extension") for each in types
    }


def test_diagnostics_follow_typing(editor):
    editor.open("good.cl")
    editor.press("ArrowDown", "End", *["ArrowLeft"] * len("] = 1;"))
    editor.page.keyboard.type("*16")
    editor.shows("uncoalesced-access")
    expect(editor.problems).to_contain_text("256 bytes apart")
    editor.page.keyboard.type("0")
    expect(editor.problems).to_contain_text("2560 bytes apart")
    editor.press(*["Backspace"] * len("*160"))
    editor.shows()
    assert (editor.project / "good.cl").read_text() == GOOD


def test_an_error_has_its_related_place_and_the_text_its_colours(editor):
    editor.open("wait.ocl")
    editor.shows("barrier-divergence")
    expect(editor.problems.locator(".codicon-error")).to_be_visible()
    expect(editor.page.locator(".markers-panel [aria-level='3']")).to_contain_text(
        "wait.ocl[Ln 2, Col 7]:'get_local_id(0) < 32' holds for work-item 0"
    )
    for word in ("kernel", "if"):
        token = editor.text.locator("span[class^=mtk]:not(.mtk1)").get_by_text(word, exact=True)
        expect(token).to_be_visible()


def test_numbers_in_an_odd_file_after_wide_characters(editor):
    editor.open(ODD_NAME)
    editor.shows("uncoalesced-access")
    expect(editor.problems).to_contain_text("[Ln 2, Col 13]")
    expect(editor.text).to_contain_text("* 16] stride 256, 2x traffic = 1;")
    editor.go_to_problem()
    editor.press("Control+k", "Control+i")
    hover = editor.page.locator(".editor-instance .monaco-hover li")
    expect(hover).to_contain_text(["stride: 256 bytes", "per request: 32, where 16 would do"])


def test_a_quick_fix_edits_the_text(editor):
    editor.open("blur.cl")
    editor.shows("uncoalesced-access")
    editor.go_to_problem()
    editor.press("Control+.")
    expect(editor.page.locator(".action-widget .focused")).to_contain_text("Unsafe fix: swap")
    editor.press("Enter")
    expect(editor.text).to_contain_text("int y = get_global_id(1), x = get_global_id(0);")
    editor.shows()


def test_an_unsaved_header_counts(editor):
    editor.open("stepped.clcpp")
    editor.shows("uncoalesced-access")
    editor.open("step.h")
    editor.press("End", "Backspace")
    editor.shows()
    editor.page.keyboard.type("00")
    expect(editor.problems).to_contain_text("1600 bytes apart")


def test_a_kernel_in_a_hosts_string(editor):
    editor.open("host.py")
    editor.shows("uncoalesced-access")
    expect(editor.problems).to_contain_text("[Ln 3, Col 3]")


def test_the_report_shows_unsaved_text_and_follows_saving(editor):
    editor.open(ODD_NAME)
    editor.press(*["ArrowRight"] * len("kernel void "))
    editor.page.keyboard.type("un")
    editor.page.get_by_role("button", name="Show Report").click()
    webview = editor.page.frame_locator("iframe.webview")
    report = webview.frame_locator("#active-frame")
    kernel = report.locator("tbody td:first-child")
    expect(kernel).to_have_text("unfill")
    expect(report.locator("summary")).to_contain_text(ODD_NAME)
    expect(report.locator("article .lane")).to_have_count(32)
    paper = editor.page.locator(".editor-instance .monaco-editor").evaluate(
        "e => getComputedStyle(e).backgroundColor"
    )
    expect(report.locator("body")).to_have_css("background-color", paper)
    assert "allow-scripts" not in webview.locator("#active-frame").get_attribute("sandbox")
    assert not list(editor.home.rglob("ran"))
    editor.press("Backspace", "Backspace", "Control+s")
    expect(kernel).to_have_text("fill")


def test_a_change_of_arguments_restarts_the_server(editor):
    editor.open("stepped.clcpp")
    editor.shows("uncoalesced-access")
    editor.configure(arguments=["--no-such-option"])
    editor.says(re.compile("ended with status 2.*--no-such-option"))
    editor.shows()
    editor.configure(arguments="--target=amd-rdna")
    editor.says("kernlint.arguments a list of strings")
    editor.configure(arguments=["--build-options", "-DA=1 -DB=2", "--global", "65536"])
    editor.shows("uncoalesced-access")
    expect(editor.problems).not_to_contain_text("a global size of")


def test_a_crash_is_told_and_can_be_undone(editor):
    wrapper, noted = editor.home / "my kernlint", editor.home / "pid"
    wrapper.write_text('#!/bin/sh\necho $$ > ~/pid\nexec kernlint "$@" --target=amd-rdna\n')
    wrapper.chmod(0o755)
    editor.configure(path="~/my kernlint")
    editor.open("blur.cl")
    expect(editor.problems).to_contain_text("on amd-rdna")
    os.kill(int(noted.read_text()), signal.SIGKILL)
    editor.says("my kernlint lsp' was killed by SIGKILL")
    editor.shows()
    toast = editor.page.locator(".notification-toast", has_text="SIGKILL")
    toast.get_by_role("button", name="Restart").click()
    editor.shows("uncoalesced-access")


def test_a_workspace_chooses_the_program_only_once_it_is_trusted(editor):
    (editor.project / "linked").symlink_to(shutil.which("kernlint"))
    editor.open("blur.cl")
    editor.shows("uncoalesced-access")
    editor.configure(path="./linked")
    editor.says("'./linked' was not found")
    editor.command("Workspaces: Manage Workspace Trust")
    editor.page.get_by_role("button", name="Trust", exact=True).click()
    editor.says("The program './not here' was not found. Install kernlint, or set kernlint.path.")
    write({editor.project / ".vscode/settings.json": "{}"})
    editor.shows("uncoalesced-access")
