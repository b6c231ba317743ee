import hashlib
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import huggingface_hub.constants
import pytest
import yaml

from summarizers.models import hub
from summarizers.models.encoders import classify
from summarizers.models.roles import EMBEDDER, SCORER, WEIGHTS
from summarizers.report.drafts import ROUTER
from training.kit.model import build_model
from training.kit.recipe import Recipe

TEXT = "Findings: There is a small left pneumothorax."


def test_every_shipped_model_stands_on_a_pinned_commit():
    adapters = [str(path.parent) for path in WEIGHTS.glob("*/adapter_config.json")]
    bases = {hub.base_of(name) for name in [*adapters, SCORER.default, EMBEDDER.default]}
    assert bases <= hub.PINNED.items()


def test_a_space_preloads_every_pinned_commit():
    readme = Path(__file__).parents[2].joinpath("README.md").read_text(encoding="utf-8")
    lines = [line.split() for line in yaml.safe_load(readme.split("---")[1])["preload_from_hub"]]
    assert {name: commit for name, _, commit in lines} == hub.PINNED


def test_a_new_adapter_records_its_commit_and_is_served_on_it(tmp_path, monkeypatch):
    model, _ = build_model(Recipe(model=EMBEDDER.default, data="openi", kind="classifier", lora_rank=1))
    model.peft_config["default"].save_pretrained(tmp_path)
    trained_on = hub.PINNED[EMBEDDER.default]
    monkeypatch.setitem(hub.PINNED, EMBEDDER.default, "a later release's commit")
    assert hub.base_of(str(tmp_path)) == (EMBEDDER.default, trained_on)


class Files(BaseHTTPRequestHandler):
    """A stand-in for the Hub, on which every model is the shipped router."""

    def do_HEAD(self):
        path = Path(ROUTER.default, self.path.rpartition("/")[2])
        self.data = path.read_bytes() if path.is_file() else b""
        self.send_response(200 if self.data else 404)
        if not self.data:
            self.send_header("X-Error-Code", "EntryNotFound")
        self.send_header("X-Repo-Commit", "1" * 40)
        self.send_header("ETag", hashlib.sha256(self.data).hexdigest())
        self.send_header("Content-Length", str(len(self.data)))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.data)


def test_an_adapter_on_the_hub_works_as_its_folder_does_and_then_without_the_hub(tmp_path):
    expected, base = classify(ROUTER, TEXT), "models--" + hub.base_of(ROUTER.default).name.replace("/", "--")
    (tmp_path / base).symlink_to(Path(huggingface_hub.constants.HF_HUB_CACHE, base))
    code = (
        "from summarizers.models.encoders import classify; from summarizers.report.drafts import ROUTER;"
        f"print(classify(ROUTER, {TEXT!r}))"
    )
    with ThreadingHTTPServer(("127.0.0.1", 0), Files) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        settings = os.environ | {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HUB_CACHE": str(tmp_path),
            ROUTER.variable: "clinic/router",
        }
        first = subprocess.check_output([sys.executable, "-c", code], env=settings)
        server.shutdown()
    later = subprocess.check_output([sys.executable, "-c", code], env=settings)
    assert json.loads(first) == json.loads(later) == pytest.approx(expected, abs=1e-4)


def test_bitsandbytes_gets_no_kernel_from_the_hub_and_others_still_can(tmp_path):
    asks = "try:\n    import kernels\nexcept ImportError:\n    print('refused')"
    (tmp_path / "bitsandbytes.py").write_text(asks)
    code = (
        "import sys; from summarizers.models.checkpoints import import_bitsandbytes;"
        f"sys.path.insert(0, {str(tmp_path)!r}); import_bitsandbytes(); import kernels"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "refused"
