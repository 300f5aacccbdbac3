"""What each question network is shown of a (paragraph, sentence, answer)."""

from dataclasses import replace

from quizwright.baselines.networks.batch import Example
from quizwright.baselines.networks.bert import bert_example
from quizwright.baselines.networks.examples import Case, question_example
from quizwright.baselines.networks.pretrained import word_pieces
from quizwright.baselines.networks.settings import Settings
from quizwright.baselines.networks.text import tokenise


def question_input(name: str, case: Case, settings: Settings, question: str = "", offset: int | None = None) -> Example:
    """`question` is the target to learn, and `offset` is where the answer starts in the sentence, if that is known."""
    is_seq2seq = name.startswith("seq2seq")
    window = question_example(case, settings, whole_paragraph=settings.paragraph and not is_seq2seq, offset=offset)
    window = replace(window, target=tokenise(question))
    if name.startswith("bert"):
        return bert_example(window, word_pieces(), settings)
    if not is_seq2seq:
        return window
    paragraph = tokenise(case[0])[: settings.side_tokens] if settings.paragraph else []
    return replace(window, tags=[tagged[1:] for tagged in window.tags], side=paragraph)
