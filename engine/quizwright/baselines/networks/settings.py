"""Each network's sizes and training schedule: as shipped, and as published."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from quizwright.core.errors import InputError

CHOICES = {
    "refine": ("none", "D1", "SD1", "D2", "SD2", "gated", "stay-on"),
    "reward": ("none", "fluency", "answerability"),
    "base": ("minilm", "bert-base"),
    "optimizer": ("muon", "adam", "sgd"),
    "schedule": ("linear", "constant", "halving"),
}
_SHARES = ("dropout", "word_dropout", "reward_share")
_MAY_BE_ZERO = (*_SHARES, "weight_decay")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """A network ignores the fields that are not about it. docs/developers/networks.md explains each."""

    words: int = 10_000
    written_words: int = 1_200
    least_count: int = 3
    source_tokens: int = 32
    side_tokens: int = 20
    target_tokens: int = 20
    field_tokens: int = 8
    paragraph: bool = False

    embedding: int = 64
    tag_size: int = 16
    filters: int = 16
    hidden: int = 64
    decoder: int = 128
    attention: int = 48
    layers: int = 1
    refine: str = "none"
    refine_copying: bool = False
    base: str = "minilm"
    rank: int = 32
    block_repeats: bool = True
    invent_names: bool = False

    epochs: float = 1.0
    batch: int = 64
    optimizer: str = "muon"
    rate: float = 8e-3
    schedule: str = "linear"
    weight_decay: float = 0.05
    clip: float = 1.0
    dropout: float = 0.0
    word_dropout: float = 0.0
    reward: str = "none"
    reward_share: float = 0.9

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            if name in CHOICES and value not in CHOICES[name]:
                raise InputError(f"{name} must be one of {', '.join(CHOICES[name])}, not {value}.")
            if name in _SHARES and not 0 <= value < 1:
                raise InputError(f"{name} must be at least 0 and below 1, not {value}.")
            if type(value) in (int, float) and not (0 < value < 1e9 or (value == 0 and name in _MAY_BE_ZERO)):
                raise InputError(f"{name} must be above 0, not {value}.")

    def changed(self, assignments: Sequence[str]) -> "Settings":
        """These settings after each `name=value`."""
        current = asdict(self)
        changes: dict[str, Any] = {}
        for assignment in assignments:
            name, _, text = assignment.partition("=")
            if name not in current:
                raise InputError(f"There is no setting called {name}. Choose from {', '.join(current)}.")
            kind = type(current[name])
            try:
                changes[name] = {"true": True, "false": False}[text] if kind is bool else kind(text)
            except (KeyError, ValueError) as error:
                raise InputError(f"{assignment} is not valid. Write it like {name}={current[name]}".lower()) from error
        return replace(self, **changes)


_SEQ2SEQ = Settings(layers=2, side_tokens=60)
_BERT = Settings(source_tokens=28, side_tokens=8, layers=4, batch=24, rate=2e-3, weight_decay=0.0)

SHIPPED = {
    "refnet": Settings(epochs=1.5),
    "summary-rnn": Settings(
        words=8_000,
        source_tokens=60,
        hidden=48,
        decoder=96,
        refine="D1",
        refine_copying=True,
        block_repeats=False,
        epochs=4.0,
        dropout=0.15,
        word_dropout=0.1,
    ),
    "biography-rnn": Settings(
        words=2_500,
        written_words=500,
        least_count=4,
        side_tokens=12,
        target_tokens=36,
        hidden=48,
        decoder=96,
        refine="gated",
        invent_names=True,
        epochs=14.0,
        batch=32,
        optimizer="adam",
        rate=6e-3,
        dropout=0.25,
        word_dropout=0.1,
    ),
    "seq2seq": _SEQ2SEQ,
    "seq2seq-paragraph": replace(_SEQ2SEQ, paragraph=True),
    "bert-qg": replace(_BERT, batch=16),
    "bert-sqg": _BERT,
}

_FULL = Settings(
    least_count=1,
    embedding=300,
    optimizer="adam",
    rate=4e-4,
    schedule="constant",
    weight_decay=0.0,
    block_repeats=False,
    invent_names=True,
)
_FULL_SEQ2SEQ = replace(
    _FULL, words=45_000, written_words=28_000, source_tokens=100, side_tokens=100, target_tokens=50, hidden=600
).changed(["decoder=600", "layers=2", "dropout=0.3", "optimizer=sgd", "rate=1", "schedule=halving", "epochs=15"])
_FULL_BERT = replace(
    _FULL, base="bert-base", layers=12, rank=768, written_words=30_522, paragraph=True, source_tokens=250, batch=32
).changed(["target_tokens=40", "rate=5e-5", "dropout=0.3", "epochs=5.2"])

PUBLISHED = {
    "refnet": replace(
        _FULL, words=30_000, written_words=30_000, source_tokens=100, tag_size=100, filters=100, layers=2, batch=32
    ).changed(["hidden=512", "decoder=512", "attention=1024", "dropout=0.2", "epochs=10", "reward_share=0.9984"]),
    "summary-rnn": replace(
        _FULL, words=30_000, written_words=30_000, source_tokens=122, side_tokens=22, target_tokens=21, refine="SD2"
    ).changed(["hidden=400", "decoder=400", "attention=800", "dropout=0", "epochs=50"]),
    "biography-rnn": replace(
        _FULL, words=20_000, written_words=20_000, field_tokens=5, target_tokens=60, refine="gated"
    ).changed(["hidden=512", "decoder=512", "attention=1024", "dropout=0", "epochs=20"]),
    "seq2seq": _FULL_SEQ2SEQ,
    "seq2seq-paragraph": replace(_FULL_SEQ2SEQ, paragraph=True),
    "bert-qg": _FULL_BERT,
    "bert-sqg": _FULL_BERT,
}
