"""The T5 baseline's curriculum: public data, then the project's own items, then refining its own drafts."""

import json
import random
from pathlib import Path

from quizwright.baselines.t5 import ask_prompt
from quizwright.core.files import write_atomically
from quizwright.core.monitor import Monitor
from quizwright.lab.training import examples
from quizwright.lab.training.examples import Item
from quizwright.lab.training.lora import LoraTrainer


def train_drafter(base: Path, data: Path, work: Path, *, seed: int, share: float, monitor: Monitor) -> Path:
    """Train on `share` of the rows, going on from any checkpoint in `work`, and return the adapter's path there."""

    def rows(count: int) -> int:
        return max(1, round(count * share))

    rng = random.Random(seed)
    items = examples.own_items(data)
    items = rng.sample(items, rows(len(items)))
    squad = examples.squad_examples(data, rows(1600), rng)
    public = squad[: rows(800)] + examples.story_examples(data, rows(150), rng)
    public += examples.exam_examples(data, rows(500), rng)

    work.mkdir(parents=True, exist_ok=True)
    adapter = work / "adapter.safetensors"
    trainer = LoraTrainer(base, work / "checkpoint.pt", seed, monitor)
    trainer.train("public data", public, (1e-3, 8e-4))
    trainer.save_adapter(adapter)

    own = [item.writing() for item in items] + [item.distracting(rng) for item in items]
    trainer.train("own items", own + squad[rows(800) : rows(1000)], (8e-4, 3e-4))
    trainer.save_adapter(adapter)

    refined, repeated = items[: rows(900)], items[rows(900) :]
    drafts = _drafts(trainer, refined, work / "drafts.json")
    last = [item.refining(draft) for item, draft in zip(refined, drafts, strict=True)]
    last += [item.writing() for item in repeated[: rows(600)]]
    last += [item.distracting(rng) for item in repeated[-rows(600) :]]
    trainer.train("refining", last + squad[rows(1000) :], (3e-4, 0))
    trainer.save_adapter(adapter)
    return adapter


def _drafts(trainer: LoraTrainer, items: list[Item], path: Path) -> list[str]:
    """The model's own first drafts, kept in `path` so that a resumed run learns from the same ones."""
    if not path.exists():
        drafts = trainer.generate([ask_prompt(item.window, item.key) for item in items])
        write_atomically(path, json.dumps(drafts).encode())
    return json.loads(path.read_bytes())
