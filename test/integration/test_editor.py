import asyncio
import json
import re
import subprocess
from pathlib import Path

import pytest
import pytest_lsp
from conftest import DIVERGENT, GOOD, ROOT, STRIDED, run, write
from lsprotocol import types as lsp
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

WIDE = STRIDED.replace("  out", "  /* é😀 */ out")
EVERYTHING = lsp.Range(lsp.Position(0, 0), lsp.Position(99, 0))


@pytest_lsp.fixture(config=ClientServerConfig(server_command=["kernlint", "lsp", "--stdio"]))
async def client(lsp_client: LanguageClient):
    await lsp_client.initialize_session(
        lsp.InitializeParams(capabilities=client_capabilities("visual-studio-code"))
    )
    yield
    await lsp_client.shutdown_session()


class Buffer:
    def __init__(self, client, name, text, scheme="file://"):
        self.client, self.version = client, 1
        self.uri = Path(name).absolute().as_uri().replace("file://", scheme)
        self.id = lsp.TextDocumentIdentifier(self.uri)
        client.text_document_did_open(
            lsp.DidOpenTextDocumentParams(lsp.TextDocumentItem(self.uri, "opencl", 1, text))
        )

    def edit(self, text):
        self.version += 1
        document = lsp.VersionedTextDocumentIdentifier(version=self.version, uri=self.uri)
        self.client.text_document_did_change(
            lsp.DidChangeTextDocumentParams(
                document, [lsp.TextDocumentContentChangeEvent_Type2(text)]
            )
        )

    async def shows(self, *codes):
        async with asyncio.timeout(60):
            while (found := self.client.diagnostics.get(self.uri)) is None or tuple(
                d.code for d in found
            ) != codes:
                await asyncio.sleep(0.01)
        return found

    async def hover(self, line, character):
        found = await self.client.text_document_hover_async(
            lsp.HoverParams(self.id, lsp.Position(line, character))
        )
        return found and found.contents.value


@pytest.mark.asyncio
async def test_diagnostics_follow_typing(client):
    buffer = Buffer(client, "é k.cl", WIDE)
    (found,) = await buffer.shows("uncoalesced-access")
    assert found.range == lsp.Range(lsp.Position(1, 12), lsp.Position(1, 38))
    for length in range(0, len(DIVERGENT), 3):
        buffer.edit(DIVERGENT[:length])
        await asyncio.sleep(0.002)
    buffer.edit(DIVERGENT)
    (found,) = await buffer.shows("barrier-divergence")
    assert found.related_information[0].location.range.start.line == 1
    buffer.edit("#pragma clang __debug crash\n" + GOOD)
    assert "crashed" in (await buffer.shows(None))[0].message
    buffer.edit(STRIDED)
    await buffer.shows("uncoalesced-access")
    client.text_document_did_close(lsp.DidCloseTextDocumentParams(buffer.id))
    await buffer.shows()


@pytest.mark.asyncio
async def test_a_limit_is_shown_once(client):
    text = "kernel void k(global int *a) {\n#ifdef OLD\n  a[0] = (1;\n#endif\n}\n"
    (found,) = await Buffer(client, "k.cl", text).shows(None)
    assert "1 #if arm not analysed" in found.message


@pytest.mark.asyncio
async def test_hover_and_hints(client):
    buffer = Buffer(
        client, "k.cl", STRIDED.replace("* 16", "/* <b>`x` */ * 16") + DIVERGENT.replace("32", "8")
    )
    assert "bound by" in await buffer.hover(0, 13)
    access = await buffer.hover(1, 3)
    assert "stride: 256 bytes" in access
    assert r"\<b\>\`x\`" in access
    assert "splits 50%" in await buffer.hover(4, 8)
    assert "reached by: some" in await buffer.hover(5, 6)
    assert await buffer.hover(2, 0) is None
    hints = await client.text_document_inlay_hint_async(lsp.InlayHintParams(buffer.id, EVERYTHING))
    assert [(h.position.line, h.label) for h in hints] == [
        (1, "stride 256, 2x traffic"),
        (1, "93% of the time"),
        (4, "splits 50%"),
    ]


@pytest.mark.asyncio
@pytest.mark.parametrize("choice", ["Unsafe fix: swap", "Suppress uncoalesced-access"])
async def test_a_code_action_clears_its_finding(client, choice):
    text = (ROOT / "examples/blur.cl").read_text()
    buffer = Buffer(client, "k.cl", text)
    found = await buffer.shows("uncoalesced-access")
    actions = await client.text_document_code_action_async(
        lsp.CodeActionParams(buffer.id, found[0].range, lsp.CodeActionContext(found))
    )
    (action,) = (a for a in actions if a.title.startswith(choice))
    lines = text.split("\n")
    for edit in reversed(action.edit.changes[buffer.uri]):
        start, end = edit.range.start, edit.range.end
        lines[start.line] = (
            lines[start.line][: start.character]
            + edit.new_text
            + lines[start.line][end.character :]
        )
    buffer.edit("\n".join(lines))
    await buffer.shows()


@pytest.mark.asyncio
async def test_headers_and_configuration_are_followed(client):
    write({"step.h": "#define STEP 16\n"})
    buffer = Buffer(client, "k.cl", '#include "step.h"\n' + STRIDED.replace("16", "STEP"))
    await buffer.shows("uncoalesced-access")
    write({"step.h": "#define STEP 1\n"})
    await buffer.shows()
    Buffer(client, "step.h", "#define STEP 32\n")
    await buffer.shows("uncoalesced-access")
    write({".kernlint.toml": "ignore = ['performance']"})
    await buffer.shows()
    write({".kernlint.toml": "ignor = []"})
    assert "did you mean 'ignore'" in (await buffer.shows(None))[0].message


@pytest.mark.asyncio
async def test_a_version_from_git_is_a_document_of_its_own(client):
    write({"step.h": "#define STEP 16\n"})
    user = Buffer(client, "k.cl", '#include "step.h"\n' + STRIDED.replace("16", "STEP"))
    old = Buffer(client, "k.cl", DIVERGENT, scheme="git:")
    header = Buffer(client, "step.h", "#define STEP 1\n", scheme="git:")
    await header.shows()
    await old.shows("barrier-divergence")
    assert "stride: 256 bytes" in await user.hover(2, 3)
    await user.shows("uncoalesced-access")


@pytest.mark.asyncio
async def test_a_question_outlives_an_edit(client):
    buffer = Buffer(client, "k.cl", GOOD)
    answer = asyncio.ensure_future(buffer.hover(1, 3))
    await asyncio.sleep(0)
    buffer.edit(STRIDED)
    assert "stride" in await answer


def test_the_server_ends_with_its_editor():
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as editor:
        command = ["kernlint", "lsp", f"--clientProcessId={editor.pid}"]
        server = subprocess.Popen(command, stdin=subprocess.PIPE)
        with pytest.raises(subprocess.TimeoutExpired):
            server.wait(1.5)
    with server:
        assert server.wait(60) == 1


def dialogue(*messages, status):
    bodies = [m if isinstance(m, bytes) else json.dumps(m).encode() for m in messages]
    stream = b"".join(b"content-length: %d\r\n\r\n%s" % (len(body), body) for body in bodies)
    replies = re.split(
        r"Content-Length: \d+\r\n\r\n", run("kernlint", "lsp", input=stream, status=status).stdout
    )
    return [
        (r["id"], r.get("error", {}).get("code")) for r in map(json.loads, replies[1:]) if "id" in r
    ]


def test_the_protocols_errors():
    document = {"textDocument": {"uri": "untitled:1", "text": GOOD}}
    assert dialogue(
        {"id": 1, "method": "shutdown"},
        {"id": 2, "method": "initialize", "params": {}},
        b"{broken",
        {"id": 3, "method": "no/such"},
        {"id": 4, "method": "textDocument/hover", "params": {}},
        {"method": "textDocument/didOpen", "params": document},
        {"id": 5, "method": "textDocument/hover", "params": document},
        {"method": "$/cancelRequest", "params": {"id": 5}},
        {"id": 6, "method": "textDocument/hover", "params": document},
        {
            "method": "textDocument/didChange",
            "params": document | {"contentChanges": [{"text": ""}]},
        },
        {"method": "textDocument/didClose", "params": document},
        {"id": 7, "method": "shutdown"},
        {"id": 8, "method": "textDocument/hover"},
        {"method": "exit"},
        status=0,
    ) == [
        (1, -32002),
        (2, None),
        (None, -32700),
        (3, -32601),
        (4, -32602),
        (5, -32800),
        (6, None),
        (7, None),
        (8, -32600),
    ]
    assert dialogue({"method": "exit"}, status=1) == []


def test_neovim_with_the_documented_set_up():
    set_up = re.search(r"```lua\n(.*?)```", (ROOT / "docs/editors.md").read_text(), re.S)[1]
    script = """
vim.cmd('edit k.cl')
vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end)
local found = vim.diagnostic.get(0)[1]
io.write(vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col))
vim.api.nvim_buf_set_lines(0, 1, 2, true, {})
io.write(' ', tostring(vim.wait(60000, function() return #vim.diagnostic.get(0) == 0 end)))
"""
    write({"k.cl": WIDE, "init.lua": set_up, "script.lua": script})
    done = run(
        "nvim",
        "--headless",
        "-n",
        "-i",
        "NONE",
        "-u",
        "init.lua",
        "-c",
        "luafile script.lua",
        "-c",
        "qa!",
        timeout=150,
    )
    assert done.stdout == "out[get_global_id(0) * 16] true"
