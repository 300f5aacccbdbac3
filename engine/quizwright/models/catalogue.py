"""Which published model plays each role, and which of its files are needed."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from quizwright.languages.current import ENGLISH

Role = Literal["writer", "checker", "vectors", "multilingual-vectors", "relevance", "t5-baseline"]
Runtime = Literal["decoder", "entailment", "ctranslate2"]
WEIGHTS = "model.safetensors"
# CTranslate2's weights are published in 32 bits and the others in 16. Scales, positions and vocabularies add a little.
_INT8_SHARE: dict[Runtime, float] = {"decoder": 0.53, "entailment": 0.58, "ctranslate2": 0.3}


@dataclass(frozen=True)
class ModelSource:
    """A fixed revision of a Hugging Face model: the size of each file of `weights`, and the checksum of every file.

    `adapter` names an asset to merge into it. An `optional` model is fetched only when a task asks for it.
    The tokenizer of one with `many_scripts` is cut down as it loads. `form` gets a new name when a change to the
    conversion makes the models that are already converted unfit.
    """

    repository: str
    revision: str
    weights: Mapping[str, int]
    sha256: Mapping[str, str]
    runtime: Runtime = "ctranslate2"
    adapter: str | None = None
    optional: bool = False
    keeps_weights: bool = False
    many_scripts: bool = False
    form: str = ""

    @property
    def name(self) -> str:
        return f"{self.repository.split('/')[-1]}-{self.revision[:8]}"

    @property
    def weights_bytes(self) -> int:
        return sum(self.weights.values())

    @property
    def int8_bytes(self) -> int:
        """An upper estimate of the converted model's size."""
        return int(self.weights_bytes * _INT8_SHARE[self.runtime])

    @property
    def runs_in_torch(self) -> bool:
        """Whether the torch back end runs it, from its published weights."""
        return self.runtime == "ctranslate2"

    @property
    def fast_path_names(self) -> list[str]:
        """The published files that are still read once it is converted."""
        return [name for name in self.sha256 if self.keeps_weights or name not in self.weights]


# Largest first, so that an install needs least room.
CATALOGUE: dict[Role, ModelSource] = {
    "writer": ModelSource(
        "ibm-granite/granite-3.3-2b-instruct",
        "707f574c62054322f6b5b04b6d075f0a8f05e0f0",
        {"model-00001-of-00002.safetensors": 4_999_999_840, "model-00002-of-00002.safetensors": 67_121_712},
        {
            "config.json": "9202d328d8368958aab7dad89a8e6aa35c250b3a2eedd2d8850ee0bcceca65f6",
            "tokenizer.json": "91168e938f05796aa6dcca7e485e4b30ab52785320c7a6391ecef86e6c84681e",
            "tokenizer_config.json": "f65a6a5a911424c85f157c40cfbdf06e025814c755480ba2e998d7fba1178664",
            "model-00001-of-00002.safetensors": "12880d33c0ad4726af5cf8c07406905f9b496253c58ee46f52be8bde8ccf2254",
            "model-00002-of-00002.safetensors": "a8757c5bf7627933e7fddbd9bab0533491b4dc0962820e0617f356ca1a379ffa",
        },
        runtime="decoder",
    ),
    "checker": ModelSource(
        "MoritzLaurer/deberta-v3-large-zeroshot-v2.0",
        "cf44676c28ba7312e5c5f8f8d2c22b3e0c9cdae2",
        {WEIGHTS: 870_176_356},
        {
            "config.json": "3b0a2a3fb311037ba72670d87cbd16f920581985178547a76936dfdb292e5271",
            "tokenizer.json": "05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202",
            WEIGHTS: "2031ec34340911b2cecf4f95f5e24db91b2a5d7ea0fa1e704e9cd6d61585e477",
        },
        runtime="entailment",
        form="adaptable",
    ),
    "vectors": ModelSource(
        "sentence-transformers/all-MiniLM-L6-v2",
        "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        {WEIGHTS: 90_868_376},
        {
            "config.json": "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
            "tokenizer.json": "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
            "tokenizer_config.json": "acb92769e8195aabd29b7b2137a9e6d6e25c476a4f15aa4355c233426c61576b",
            WEIGHTS: "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
        },
    ),
    "relevance": ModelSource(
        "cross-encoder/ms-marco-MiniLM-L6-v2",
        "233902d25c440f23af6f7d6e94d2946bac0bee0a",
        {WEIGHTS: 90_870_598},
        {
            "config.json": "380e02c93f431831be65d99a4e7e5f67c133985bf2e77d9d4eba46847190bacc",
            "tokenizer.json": "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66",
            "tokenizer_config.json": "a5c2e5a7b1a29a0702cd28c08a399b5ecc110c263009d17f7e3b415f25905fd8",
            WEIGHTS: "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae",
        },
        # CTranslate2 leaves out its last layer, and the published networks start from its weights.
        keeps_weights=True,
    ),
    "multilingual-vectors": ModelSource(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        {WEIGHTS: 470_641_600},
        {
            "config.json": "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
            "tokenizer.json": "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
            "tokenizer_config.json": "5036ea374ffedd706e3bef33e2e0d6953cb868ef8a490e76e32ba0faa37a6b9b",
            WEIGHTS: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
        },
        optional=True,
        many_scripts=True,
    ),
    "t5-baseline": ModelSource(
        "google/flan-t5-base",
        "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
        {WEIGHTS: 990_345_061},
        {
            "config.json": "7c1853dbfa0e4aac093eb109a358b6ab25fe86b7c15185a91322f0ed26f0f940",
            "tokenizer.json": "fe2ebbbbde2985be723e0ce18217853e4020c5e9d35bd07be2c27ab9d3ead57a",
            "tokenizer_config.json": "4c55124402e4ce48c7125d04b9af152a125eda9e7c80829f8f99f2ec69f3f68d",
            WEIGHTS: "1dfb70afdcedceb9f9fae2f9b68e004ad934361fb35b9b2bd50b45ea90790fc8",
        },
        adapter="drafter/adapter.safetensors",
        optional=True,
    ),
}
# The folders of models that a release installed, and that an install now removes.
RETIRED = ("flan-t5-large-0613663d",)


def vectors_for(language: str) -> Role:
    """The model of sentence vectors for a supported language."""
    return "vectors" if language == ENGLISH else "multilingual-vectors"
