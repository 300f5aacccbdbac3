"""A guest drafter. It was not trained on our prompts, so each prompt comes after worked examples of its kind."""

import json
import os
import random
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from quizwright.core.assets import asset_path
from quizwright.core.child import Child, ChildError
from quizwright.core.errors import ModelError
from quizwright.core.monitor import Monitor
from quizwright.lab.datasets import window_at
from quizwright.lab.training.examples import Example, Item
from quizwright.models.guest_files import GuestFiles
from quizwright.quiz.prompts import ANSWER_MARK, ask_prompt

# The keys of three of the project's own items: a name, a cause and a term.
_EXAMPLE_KEYS = ("Hans Christian Oersted", "its speed changes", "alveoli")


class Guest:
    """The model stays loaded in a child process, where it can neither clash with CTranslate2 nor end the task's own."""

    def __init__(self, files: GuestFiles) -> None:
        self._files, self._child = files, Child()
        self._may_use_gpu = True

    def generate(
        self, prompts: Sequence[str], prefix: str, max_tokens: int, monitor: Monitor, *, on_gpu: bool
    ) -> list[str]:
        """One line for each prompt, beginning with `prefix`."""
        if not prompts:
            return []
        device = "cuda" if on_gpu and self._may_use_gpu else "cpu"
        request = (self._files.folder, device, _examples_like(prompts[0]), list(prompts), prefix, max_tokens)
        try:
            return [_first_line(text) for text in self._child.call(monitor, _generate_in_child, *request)]
        except ChildError as error:
            if device == "cpu":
                raise ModelError(
                    f"{self._files.name} cannot be the drafter ({error}). Choose a chat or seq2seq model that fits "
                    f"in this computer's memory. If it has worked before, its files in {self._files.folder} may be "
                    "damaged: remove them and fetch it again."
                ) from error
            self._may_use_gpu = False
            monitor.notice(f"{self._files.name} could not run on the GPU ({error}), so it will run on the CPU.")
            return self.generate(prompts, prefix, max_tokens, monitor, on_gpu=False)


def _generate_in_child(
    folder: Path, device: str, examples: list[Example], prompts: list[str], prefix: str, max_tokens: int
) -> list[str]:
    from quizwright.models.guest_model import load

    return load(folder, device).generate(examples, prompts, prefix, max_tokens)


def _first_line(text: str) -> str:
    """Chat models like to put the answer on a line of its own, and then to explain it."""
    joined = re.sub(rf"\s+{ANSWER_MARK.strip()}\s*", ANSWER_MARK, text.strip())
    return joined.partition("\n")[0].strip()


def _examples_like(prompt: str) -> list[Example]:
    """Of each item's examples, the one whose instruction the prompt shares."""

    def shared(example: Example) -> int:
        return len(os.path.commonprefix([example[0], prompt]))  # noqa: RUF071

    return [max(examples, key=shared) for examples in _worked_examples()]


@cache
def _worked_examples() -> list[list[Example]]:
    passages = {row["topic"]: row["text"] for row in _rows("passages")}
    rows = {row["key"]: row for row in _rows("items") if row["source"] == "passages.jsonl"}
    examples = []
    for row in map(rows.__getitem__, _EXAMPLE_KEYS):
        window = window_at(passages[row["topic"]], row["offset"], row["topic"])
        item = Item(window, row["stem"], row["key"], row["distractors"])
        asking, refining = (ask_prompt(window, item.key), item.stem), item.refining("What does the text say?")
        examples.append([item.writing(), asking, refining, item.distracting(random.Random(0))])
    return examples


def _rows(name: str) -> list[dict]:
    return [json.loads(line) for line in asset_path(f"drafter/{name}.jsonl").read_text("utf-8").splitlines()]
