"""Trains the judge: LoRA on a six-layer encoder, with one output for a question and one for an option."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import torch
from safetensors.torch import save_file
from sklearn.metrics import roc_auc_score
from torch import nn
from transformers import AutoModel

from quizwright.core.monitor import Monitor
from quizwright.lab.datasets import Figures
from quizwright.lab.training.judge_rows import Labelled, labelled_items, teachers_verdicts
from quizwright.lab.training.layers import LoraLinear
from quizwright.lab.training.lora import save_whole
from quizwright.models.store import ModelStore
from quizwright.quiz.judge import bracketed, item_text

_EPOCHS, _BATCH_ROWS, _RATE, _WARM_UP_STEPS = 3, 16, 1e-3, 30
# A second right option does more harm than a feeble one.
_OPTION_WEIGHTS = {"S": 2.0}


@dataclass(frozen=True)
class _Example:
    """`targets` are for the bracketed spans: the key's if `head` is "question", else each option's."""

    text: str
    head: str
    targets: list[float]
    weights: list[float]


class _Judge(nn.Module):
    def __init__(self, store: ModelStore) -> None:
        super().__init__()
        self._tokenizer = store.tokenizer("judge")
        self.bert = AutoModel.from_pretrained(store.original("judge")).eval().requires_grad_(False)
        for parent in list(self.bert.encoder.modules()):
            for name, child in parent.named_children():
                if isinstance(child, nn.Linear):
                    setattr(parent, name, LoraLinear(child, in_int8=False))
        self.heads = nn.ModuleDict(
            {name: nn.Linear(self.bert.config.hidden_size, 1) for name in ("question", "option")}
        )

    def forward(self, batch: Sequence[_Example]) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """A logit, a target and a weight for each span."""
        encodings = self._tokenizer.encode_batch([example.text for example in batch])
        ids = nn.utils.rnn.pad_sequence([torch.tensor(each.ids) for each in encodings], batch_first=True)
        ids = ids.to(self.bert.device)
        states = self.bert(input_ids=ids, attention_mask=ids > 0).last_hidden_state
        logits = [
            self.heads[example.head](row[span].mean(0))
            for example, encoding, row in zip(batch, encodings, states.unbind(), strict=True)
            for span in bracketed(encoding.tokens)[-len(example.targets) :]
        ]
        wanted = [pair for example in batch for pair in zip(example.targets, example.weights, strict=True)]
        return torch.cat(logits), *torch.tensor(wanted, device=ids.device).T


def train_judge(store: ModelStore, data: Path, output: Path, *, seed: int, monitor: Monitor) -> Figures:
    """Write `adapter.safetensors` and `heads.safetensors` in `output`. A stopped run resumes at its last epoch."""
    torch.manual_seed(seed)
    items = list(labelled_items(data))
    taught = [item for item in items if not item.is_held_out]
    verdicts = [_Example(text, "question", [share], [1.0]) for text, share in teachers_verdicts(data)]
    judge = _Judge(store).to("cuda" if torch.cuda.is_available() else "cpu")
    weights = {name: weight for name, weight in judge.named_parameters() if weight.requires_grad}
    optimizer = torch.optim.AdamW(weights.values(), fused=True)
    output.mkdir(parents=True, exist_ok=True)
    checkpoint, first = output / f"seed{seed}.checkpoint", 0
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location=judge.bert.device)
        judge.load_state_dict(state["weights"], strict=False)
        optimizer.load_state_dict(state["optimizer"])
        first = state["epochs"]
    for epoch in range(first, _EPOCHS):
        rng = random.Random(f"{seed} {epoch}")
        # Those teachers judged wording alone, not worth, so their verdicts come first and ours have the last word.
        examples = [example for item in taught for example in _examples(item, rng)] + ([] if epoch else verdicts)
        batches = _batches(examples, rng)
        for step, batch in enumerate(batches):
            monitor.check()
            done = (epoch + step / len(batches)) / _EPOCHS
            monitor.progress("Training the judge", done)
            optimizer.param_groups[0]["lr"] = _RATE * min(1 - done, 1 if epoch else (step + 1) / _WARM_UP_STEPS)
            nn.functional.binary_cross_entropy_with_logits(*judge(batch)).backward()
            nn.utils.clip_grad_norm_(weights.values(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
        state = {"weights": weights, "optimizer": optimizer.state_dict(), "epochs": epoch + 1}
        save_whole(checkpoint, partial(torch.save, state))
    for file, part, dtype in (("adapter", "bert.", torch.float16), ("heads", "heads.", torch.float32)):
        tensors = {n.removeprefix(part): w.detach().to("cpu", dtype) for n, w in weights.items() if n.startswith(part)}
        save_file(tensors, output / f"{file}.safetensors")
    return _held_out_figures(judge, [item for item in items if item.is_held_out])


def _examples(item: Labelled, rng: random.Random) -> list[_Example]:
    asked = item.candidate.sentence.topic, item.candidate.stem, item.candidate.key
    options = rng.sample(list(item.options), len(item.options))
    good = [float(item.options[option] == "G") for option in options]
    weights = [_OPTION_WEIGHTS.get(item.options[option], 1.0) for option in options]
    question = _Example(item_text(*asked), "question", [item.target], [1.0])
    return [question, _Example(item_text(*asked, options), "option", good, weights)] if options else [question]


def _batches(examples: list[_Example], rng: random.Random) -> list[list[_Example]]:
    ordered = sorted(examples, key=lambda example: (example.head, len(example.text) + 15 * rng.random()))
    batches = [ordered[start : start + _BATCH_ROWS] for start in range(0, len(ordered), _BATCH_ROWS)]
    return rng.sample(batches, len(batches))


@torch.no_grad()
def _held_out_figures(judge: _Judge, items: list[Labelled]) -> Figures:
    rng, figures = random.Random(0), {}
    examples = [example for item in items for example in _examples(item, rng)]
    for head in judge.heads:
        batches = _batches([example for example in examples if example.head == head], rng)
        logits, targets, _ = (torch.cat(parts).cpu() for parts in zip(*map(judge, batches), strict=True))
        figures[f"Held-out {head}s: rows, AUC"] = f"{len(targets)}, {roc_auc_score(targets > 0, logits):.2f}"
    return dict(figures)
