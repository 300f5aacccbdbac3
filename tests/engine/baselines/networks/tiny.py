"""Networks and examples small enough to train in a second."""

from dataclasses import replace

import torch

from quizwright.baselines.networks.batch import Batch
from quizwright.baselines.networks.examples import biography_example, summary_example
from quizwright.baselines.networks.questions import question_input
from quizwright.baselines.networks.settings import SHIPPED
from quizwright.baselines.networks.text import tokenise
from quizwright.baselines.networks.vocabulary import SPECIALS, Vocabulary
from quizwright.baselines.networks.weights import build
from quizwright.core.monitor import SILENT

SIZES = ["embedding=8", "tag_size=4", "filters=4", "hidden=6", "decoder=10", "attention=5", "rank=2", "layers=2"]
WORDS = ("what", "who", "is", "the", "?", ".", "of", "moon", "was", "born", "tides", "pulls", "sea", "<name>", "<born>")
VOCABULARY = Vocabulary((*SPECIALS, *WORDS, "[CLS]", "[SEP]"), len(SPECIALS) + 8)
TEXTS = [
    ("The Moon pulls the sea.", "Moon", "What pulls the sea?"),
    ("Isaac Newton explained the tides of the sea in 1687, and was born in 1643.", "Isaac Newton", "Who was born?"),
]


def settings_of(name, *changes):
    return SHIPPED[name].changed([*SIZES, "dropout=0", "word_dropout=0", "target_tokens=8", *changes])


def tiny_network(name, *changes):
    torch.manual_seed(0)
    return build(name, settings_of(name, *changes), VOCABULARY, SILENT).eval()


def example_for(name, settings, text, answer, question):
    if name == "summary-rnn":
        return replace(summary_example(question, text, settings), target=tokenise(question))
    if name == "biography-rnn":
        fields = [("name", answer), ("born", text), *[("known for", "tides")] * answer.count(" ")]
        return replace(biography_example(fields, settings), target=tokenise(question))
    return question_input(name, (f"{text} {text}", text, answer), settings, question)


def batch_for(name, network, texts=TEXTS):
    return Batch([example_for(name, network.settings, *text) for text in texts], network.vocabulary)


def taught(decoding, batch):
    """The prediction at every step of the targets."""
    return decoding.run(decoding.memory, decoding.state, batch.previous)[0]
