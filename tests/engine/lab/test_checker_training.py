"""The checker's adapter, from the pairs to the product's runtime, on a tiny random model."""

import platform

import pytest
import torch
from engine.models.tiny_deberta import publish
from safetensors.torch import load_file
from tokenizers import Tokenizer

from quizwright import InputError
from quizwright.core.assets import asset_path
from quizwright.core.monitor import SILENT
from quizwright.lab.adapters.training import train_adapter
from quizwright.lab.checker.claims import Claim, in_steps, read_pairs
from quizwright.lab.checker.network import Network
from quizwright.lab.writer.lessons import read_lessons
from quizwright.models.runtimes.entailment.convert import convert
from quizwright.models.runtimes.entailment.model import Entailment
from quizwright.models.runtimes.graphs.blocks import int8_overflows
from quizwright.models.runtimes.graphs.on_cpu import OnnxProcessor

LESSON = "# Bees\n1 One.\n2 Two.\n3 Three.\n4 Four.\n5 Five.\n6 Six.\n"
needs_exact_int8 = pytest.mark.skipif(
    platform.machine() not in ("x86_64", "AMD64") or int8_overflows(), reason="training needs an x86 CPU with VNNI"
)


def pairs_of(text, tmp_path):
    (tmp_path / "lessons.txt").write_text(LESSON)
    (tmp_path / "pairs.txt").write_text(text)
    return read_pairs(tmp_path / "pairs.txt", read_lessons(tmp_path / "lessons.txt"))


def test_a_pair_is_laid_out_as_a_quiz_shows_a_draft_to_the_checker(tmp_path):
    text = "Bees. Two. Three. Four. Five."
    expected = [Claim(text, "Who? Bees.", True), Claim(text, "Why? Wax.", False)]
    assert pairs_of("# Bees\n4 | Who? | Bees | Why? | Wax\n", tmp_path) == expected


@pytest.mark.parametrize("line", ["# Wasps", "7 | Who? | Bees | Why? | Wax", "1 | Who? | Bees"])
def test_a_line_that_is_out_of_place_is_named(tmp_path, line):
    with pytest.raises(InputError) as raised:
        pairs_of(f"# Bees\n{line}\n", tmp_path)
    assert line in str(raised.value)


def test_each_shipped_pair_has_two_different_halves_and_is_in_one_step():
    claims = read_pairs(asset_path("checker/pairs.txt"), read_lessons(asset_path("writer/lessons.txt")))
    pairs = list(zip(claims[::2], claims[1::2], strict=True))
    assert pairs and all(right.words != wrong.words for right, wrong in pairs)
    steps = in_steps(claims, seed=0)
    assert {pair for step in steps for pair in zip(step[::2], step[1::2], strict=True)} == set(pairs)


@needs_exact_int8
def test_what_training_learns_is_what_the_runtime_then_says(tmp_path):
    published, converted, adapter = tmp_path / "published", tmp_path / "int8", tmp_path / "adapter.safetensors"
    publish(published)
    convert(published, converted)
    pair = (Claim("the moon pulls the sea", "moon pulls", True), Claim("the moon pulls the sea", "sea pulls", False))
    network, threads = Network(published), torch.get_num_threads()
    train_adapter(network, [[pair] * 150], adapter, 0, SILENT)
    torch.set_num_threads(threads)

    tokenizer = Tokenizer.from_file(str(published / "tokenizer.json"))
    ids = [tokenizer.encode(claim.text, claim.words).ids for claim in pair]
    runtime = Entailment(converted, OnnxProcessor(converted, 1))
    before, after = runtime.chances(ids, SILENT), runtime.chances(ids, SILENT, adapter)
    assert after[0] - after[1] > max(0.3, before[0] - before[1] + 0.2)
    for chances, weights in [(before, {}), (after, load_file(adapter))]:
        assert chances == pytest.approx(network.log_odds(pair, weights).sigmoid().tolist(), abs=0.04)
