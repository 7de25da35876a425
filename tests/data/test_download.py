import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from spanrank.data import download as module
from spanrank.data.download import download
from spanrank.data.example_store import load_examples
from spanrank.data.hub_datasets import fetch_dataset
from spanrank.errors import SpanrankError

BODY = b"some data" * 1000
SUM = hashlib.sha256(BODY).hexdigest()


@pytest.fixture
def server(monkeypatch):
    """Plays its `replies` in turn: a status, or "cut" for a transfer that breaks off."""
    monkeypatch.setattr(module, "_SECONDS_BEFORE_RETRY", (0, 0))

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            reply = http.replies.pop(0)
            self.send_response(200 if reply == "cut" else reply)
            self.send_header("Content-Length", str(len(BODY)))
            self.end_headers()
            self.wfile.write(BODY[:10] if reply == "cut" else BODY)

    with HTTPServer(("127.0.0.1", 0), Handler) as http:
        http.url = f"http://127.0.0.1:{http.server_port}/dev.json"
        threading.Thread(target=http.serve_forever, args=[0.01], daemon=True).start()
        yield http
        http.shutdown()


def test_a_broken_transfer_is_tried_again(server, tmp_path):
    server.replies = [503, "cut", 200]
    download(server.url, SUM, tmp_path / "dev.json")
    assert (tmp_path / "dev.json").read_bytes() == BODY


def test_a_wrong_checksum_leaves_no_file(server, tmp_path):
    server.replies = [200]
    with pytest.raises(SpanrankError, match=f"has the sha256 {SUM}"):
        download(server.url, "0" * 64, tmp_path / "dev.json")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("replies", [[404], ["cut"] * 3])
def test_a_failed_download_says_where_to_put_the_file(server, tmp_path, replies):
    server.replies = replies.copy()
    with pytest.raises(SpanrankError, match=r'"dev.json" in a folder, and add data_dir='):
        download(server.url, SUM, tmp_path / "dev.json")
    assert not server.replies
    assert not list(tmp_path.iterdir())


def test_a_hugging_face_data_set_becomes_examples(tmp_path):
    row = {"id": "1", "question": "Who?", "context": "By Ann."}
    row["answers"] = {"text": ["Ann"], "answer_start": [3]}
    (tmp_path / "set").mkdir()
    (tmp_path / "set/validation.jsonl").write_text(json.dumps(row))
    options = {"name": str(tmp_path / "set"), "columns": {}}
    fetch_dataset(tmp_path / "out.parquet", split="validation", **options)
    assert load_examples(tmp_path / "out.parquet")[0].gold_texts == ["Ann"]
    with pytest.raises(SpanrankError, match=r'save its split as "other.parquet"'):
        fetch_dataset(tmp_path / "other.parquet", split="train", **options)
