"""An agent works, signed in, in JupyterLab's collaborative editor on loopback. Its text travels only by WebSocket."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import trustme
from playwright.sync_api import sync_playwright
from support.cli import attempt, script, until
from support.origins import NO_ORIGINS

UV = shutil.which("uv") or Path(__file__).parents[2] / ".tools/bin/uv"
TOKEN = "only-for-signing-in"


@pytest.fixture
def editor(tmp_path):
    """Gives its port. It serves the folder `notes`, as `pad.test`, and asks no other host for anything."""
    subprocess.run([UV, "venv", "-q", "--python", sys.executable, tmp_path / "env"], check=True)
    packages = ["jupyterlab==4.7.0", "jupyter-collaboration==5.0.4"]
    subprocess.run([UV, "pip", "install", "-q", "--python", tmp_path / "env", *packages], check=True)
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    authority.issue_cert("pad.test").private_key_and_cert_chain_pem.write_to_path(tmp_path / "site.pem")
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes/note.txt").write_text("Begun by Ada.")
    settings = {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.port": 0,
        "ServerApp.certfile": tmp_path / "site.pem",
        "ServerApp.root_dir": tmp_path / "notes",
        "ServerApp.local_hostnames": "pad.test",
        "ServerApp.terminals_enabled": False,
        "IdentityProvider.token": TOKEN,
        "IdentityProvider.cookie_name": "login",
        "LabApp.news_url": None,
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "LabApp.extension_manager": "readonly",
    }
    words = [tmp_path / "env/bin/jupyter-lab", "--no-browser", "--allow-root"]
    words += [f"--{name}={value}" for name, value in settings.items()]
    env = {"HOME": str(tmp_path), "JUPYTER_RUNTIME_DIR": str(tmp_path / "runtime")}
    with subprocess.Popen(words, cwd=tmp_path, env=env) as server:
        try:
            written = until(lambda: "".join(map(Path.read_text, tmp_path.glob("runtime/jpserver-*.json"))))
            yield json.loads(written)["port"]
        finally:
            server.kill()


@pytest.mark.full
def test_an_agent_reads_and_changes_a_shared_document(tmp_path, editor):
    with sync_playwright() as playwright:
        client = playwright.request.new_context(ignore_https_errors=True)
        assert client.get(f"https://127.0.0.1:{editor}/lab?token={TOKEN}").ok
        state = client.storage_state()
    (tmp_path / "state.json").write_text(json.dumps(state).replace("127.0.0.1", "pad.test"))
    note = tmp_path / "notes/note.txt"
    agent = script(
        "deskwork act navigate url=https://pad.test/lab/tree/note.txt >&2;"
        "deskwork act page_text search=Begun wait=30;"
        "deskwork act type text='Ended by the agent. ' >&2;"
        f"until grep -q 'the agent' {note}; do sleep 0.2; done"
    )
    env = NO_ORIGINS | {
        "TEST_ORIGINS": json.dumps([["pad.test"], {"443": editor}]),
        "SSL_CERT_FILE": str(tmp_path / "ca.pem"),
        "no_proxy": "*",
    }
    words = ["--web", "live", "--allow-host", "pad.test", "--browser-state", tmp_path / "state.json", "--timeout", 90]
    result = attempt(tmp_path / "run", "desktop/T1", agent, *words, env=env)
    assert (result["status"], note.read_text()) == ("finished", "Ended by the agent. Begun by Ada.")
    assert "Begun by Ada." in result["answer"]
    (login,) = (each["value"].strip('"') for each in state["cookies"] if each["name"] == "login")
    stored = [path for path in (tmp_path / "run").rglob("*") if path.is_file()]
    assert not [path for path in stored if login.encode() in path.read_bytes()]
