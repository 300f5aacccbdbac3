"""A question-answering model that the product never uses, so that its agreement with a key means something."""

from quizwright.core.errors import ModelError
from quizwright.core.results import Question
from quizwright.languages.words import overlap

READER, REVISION = "deepset/roberta-base-squad2", "adc3b06f79f797d1c575d5479d6f5efe54a9e3b4"
_LONGEST_SPAN = 30


class IndependentReader:
    """transformers downloads the model on first use."""

    def __init__(self) -> None:
        from transformers import AutoModelForQuestionAnswering, AutoTokenizer

        try:
            self._tokenizer = AutoTokenizer.from_pretrained(READER, revision=REVISION)
            self._model = AutoModelForQuestionAnswering.from_pretrained(READER, revision=REVISION).requires_grad_(False)
        except OSError as error:
            raise ModelError(f"{READER} could not be downloaded. Check the internet connection.") from error

    def choice(self, question: Question, paragraph: str) -> int | None:
        """The option that shares most words with the reader's answer, or None if no one option does."""
        answer = self._answer(question.stem, paragraph)
        overlaps = [overlap(answer, option) for option in question.options]
        return overlaps.index(max(overlaps)) if overlaps.count(max(overlaps)) == 1 else None

    def _answer(self, stem: str, paragraph: str) -> str:
        inputs = self._tokenizer(stem, paragraph, truncation="only_second", max_length=512, return_tensors="pt")
        output = self._model(**inputs)
        starts, ends = output.start_logits[0].tolist(), output.end_logits[0].tolist()
        inside = [index for index, part in enumerate(inputs.sequence_ids()) if part == 1]
        spans = ((first, last) for first in inside for last in inside if 0 <= last - first < _LONGEST_SPAN)
        first, last = max(spans, key=lambda span: starts[span[0]] + ends[span[1]])
        return paragraph[inputs.token_to_chars(first).start : inputs.token_to_chars(last).end]
