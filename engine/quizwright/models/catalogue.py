"""Which published model plays each role, and which of its files are needed."""

from dataclasses import dataclass
from typing import Literal

Role = Literal["drafter", "checker", "vectors", "relevance"]
WEIGHTS = "model.safetensors"
FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", WEIGHTS)


@dataclass(frozen=True)
class ModelSource:
    """A fixed revision of a Hugging Face model. `adapter` names an asset to merge into it."""

    repository: str
    revision: str
    weights_bytes: int
    weights_sha256: str
    adapter: str | None = None

    @property
    def name(self) -> str:
        return f"{self.repository.split('/')[-1]}-{self.revision[:8]}"

    @property
    def int8_bytes(self) -> int:
        """An upper estimate of the converted model's size."""
        return self.weights_bytes * 3 // 10


CATALOGUE: dict[Role, ModelSource] = {
    "drafter": ModelSource(
        "google/flan-t5-base",
        "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
        990_345_061,
        "1dfb70afdcedceb9f9fae2f9b68e004ad934361fb35b9b2bd50b45ea90790fc8",
        adapter="drafter/adapter.safetensors",
    ),
    "checker": ModelSource(
        "google/flan-t5-large",
        "0613663d0d48ea86ba8cb3d7a44f0f65dc596a2a",
        3_132_668_804,
        "a9dd06ce490f139af36e9eb77dd3758b4fd07a08a73d5a1abe5ff2591e2d388e",
    ),
    "vectors": ModelSource(
        "sentence-transformers/all-MiniLM-L6-v2",
        "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        90_868_376,
        "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
    ),
    "relevance": ModelSource(
        "cross-encoder/ms-marco-MiniLM-L6-v2",
        "233902d25c440f23af6f7d6e94d2946bac0bee0a",
        90_870_598,
        "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae",
    ),
}
