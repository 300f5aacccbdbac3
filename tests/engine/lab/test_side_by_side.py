"""The comparison with llama-server, whose part is played by a script on loopback."""

import json
import os
import subprocess
import sys
import textwrap

import psutil
import pytest

from quizwright import Evidence, ModelError, Question, Quiz, load, read_text
from quizwright.cli import main
from quizwright.lab.evaluation import side_by_side
from quizwright.lab.evaluation.blind import read_key, score_labels, write_sheets
from quizwright.lab.evaluation.costs import Cost, Stopwatch
from quizwright.lab.evaluation.stock import questions_in, stock_quiz

pytestmark = pytest.mark.skipif(os.name != "posix", reason="timing needs Linux or macOS")
TEXT = "Magma that reaches the surface of the Earth is called lava. It cools there and hardens into rock. " * 3
REPLY = (
    "1. What flows from a volcano?\nA. Ash\nB. Lava\nC. Ice\nD. Sand\nAnswer: B\n\n"
    "2. What does lava become?\nA. Rock\nB. Gas\nC. Soil\nD. Water\nAnswer: A"
)
BURN = "import time\nend = time.process_time() + 0.2\nwhile time.process_time() < end: pass\n"
SERVER = f"""
import json, sys
from http.server import BaseHTTPRequestHandler, HTTPServer
given = dict(zip(sys.argv[2::2], sys.argv[3::2]))
trouble = open(given["--model"]).read()[4:]
if trouble == "damaged":
    sys.exit(1)

class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        assert self.headers["Authorization"] == "Bearer " + given["--api-key"] and "lava" in str(body["messages"])
        self.do_GET()
        for piece in {REPLY!r}.partition("\\n\\n"):
{textwrap.indent(BURN, " " * 12)}
            event = json.dumps({{"choices": [{{"delta": {{"content": piece}}}}]}})
            self.wfile.write(b"data: %b\\n\\n" % event.encode())
        self.wfile.write(b"" if trouble == "dies" else b"data: [DONE]\\n\\n")

HTTPServer((given["--host"], int(given["--port"])), Handler).serve_forever()
"""


@pytest.fixture
def model(tmp_path, monkeypatch):
    program = tmp_path / "llama-server"
    program.write_text(f"#!{sys.executable}\n{SERVER}")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    (tmp_path / "model.gguf").write_text("GGUF")
    return tmp_path / "model.gguf"


@pytest.mark.parametrize(
    "reply",
    [
        "Here you are.\n\n1. Which rock?\nA. Ash\nB. Lava\nAnswer: B\n",
        "**Question 1:** Which rock?\r\n\r\n   A) Ash  \r\n   B) Lava\r\n\r\n   **Correct answer: B) Lava**\r\n",
        "1. Gas?\nA. Air\nB. Steam\nAnswer: E\n2. Which rock?\n- A. Ash\n- B. Lava\nAnswer: B. Lava\n3. Why?\nA. So",
    ],
)
def test_a_reply_is_read_in_the_layouts_that_models_slip_into(reply):
    assert [(each.stem, each.options, each.key) for each in questions_in(reply)] == [
        ("Which rock?", ("Ash", "Lava"), "Lava")
    ]


def test_the_cost_is_the_servers_and_the_server_is_ended(model):
    before = psutil.Process().children()
    quiz, cost = stock_quiz(model, read_text(TEXT), 2, on_cpu=True)
    assert [question.key for question in quiz.questions] == ["Lava", "Rock"]
    assert cost.cpu_s == pytest.approx(0.6, abs=0.1)
    assert 0.35 < cost.first_cpu_s < cost.cpu_s
    assert psutil.Process().children() == before


@pytest.mark.parametrize(("trouble", "message"), [("damaged", "could not load"), ("dies", "middle of its reply")])
def test_a_server_that_fails_is_an_error_and_not_a_short_quiz(model, trouble, message):
    model.write_text(f"GGUF{trouble}")
    with pytest.raises(ModelError, match=message):
        stock_quiz(model, read_text(TEXT), 2, on_cpu=True)


def test_a_stopwatch_counts_a_child_that_has_ended():
    stopwatch = Stopwatch(psutil.Process())
    subprocess.run([sys.executable, "-c", BURN], check=True)
    assert stopwatch.cost(0).cpu_s >= 0.18


def test_labels_on_the_kept_quizzes_give_cpu_seconds_for_each_usable_item(model, tmp_path, monkeypatch, capsys):
    ours = Quiz(title="", questions=(Question(stem="Why?", options=("a", "b"), answer=0, evidence=Evidence("")),))
    monkeypatch.setattr(side_by_side.Engine, "install", lambda *arguments: None)
    monkeypatch.setattr(side_by_side, "call_once", lambda monitor, make, *arguments: make(*arguments))
    monkeypatch.setattr(side_by_side, "_our_quiz", lambda *arguments: (ours, Cost(1, 30, 15, 6, 3, 900)))
    (text := tmp_path / "lava.txt").write_text(TEXT)
    keep, key, labels = tmp_path / "keep", tmp_path / "blind" / "key.jsonl", tmp_path / "labels.jsonl"
    assert main(["evaluate", "speed", *map(str, [tmp_path, "--stock", model, "--texts", text, "-o", keep])]) == 0
    rows = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert [row[-2:] for row in rows[:2]] == [["quizwright", "stock"], ["1.0", "2.0"]]
    write_sheets({side: keep / side for side in ("quizwright", "stock")}, key.parent)
    items = [item for quiz in read_key(key) for item in quiz.items]
    lines = [{"id": item.id, "faults": ["cue"] * ("become" in item.stem), "demand": "recall"} for item in items]
    labels.write_text("\n".join(map(json.dumps, lines)))
    found = [figures["CPU seconds for each usable item"] for figures in score_labels(key, [labels]).values()]
    assert found == [30, round(load(keep / "stock" / "lava.json").other_keys["cost"]["cpu_s"], 1)]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--stock", "absent.gguf"], "not a GGUF file"),
        (["-o", "keep"], "Add --stock"),
        (["--stock", "x", "--parts", "book"], "Leave out --parts"),
    ],
)
def test_a_comparison_that_cannot_be_made_is_refused_at_once(tmp_path, capsys, flags, message):
    assert main(["evaluate", "speed", str(tmp_path), *flags]) != 0
    assert message in capsys.readouterr().err
