"""Short answers and blanks: only for a key that is the text's own term, so that a pupil who knows it types it."""

import re
from collections.abc import Sequence

from quizwright.core.results import BLANK, QuestionType
from quizwright.documents.source import Source
from quizwright.languages.current import is_english
from quizwright.languages.en.stand_ins import for_model
from quizwright.languages.numbers import is_quantity, spellings
from quizwright.languages.vocabulary import vocabulary
from quizwright.languages.words import content_roots, holds, roots
from quizwright.quiz.checks.rivals import one_of_many
from quizwright.quiz.records import Draft, Item, Verified
from quizwright.quiz.types.statements import statements
from quizwright.quiz.types.wordings import other_names, other_wordings
from quizwright.quiz.types.workshop import Workshop, checked_item

_MOST_WORDS = 3
_LEADING = re.compile(r"^(?:(?:in|on|at|by|from|with|about|around) )?(?:(?:the|an?) )?", re.IGNORECASE)
_NO_TERM = re.compile(r",\s|\b(?:and|or|to|it|its|they|their|he|she|his|her|because)\b", re.IGNORECASE)
_NO_TERM_ELSEWHERE = re.compile(r",\s| (?:y|et|und|e|o|ou|oder) |^(?:porque|parce|weil|perché|para|pour|um|per) ", re.I)
_NEEDS_OPTIONS = re.compile(r"of the following|\bexample of|\b(?:siguientes|suivante?s|folgenden|seguintes|seguenti)\b")
_ASKS_FOR_A_NAME = re.compile(
    r"^(?:\w+ )?which\b|, which\b|\b(?:called|known as|name[sd]?|word|what term|term for)\b", re.I
)


def short_answers(drafts: Sequence[Verified], workshop: Workshop) -> list[Item]:
    return [
        _item(each, "short_answer", each.draft.stem, _on_a_line(each.draft, workshop.source))
        for each in _fit(drafts, workshop)
        if BLANK not in each.draft.stem
    ]


def blanks(drafts: Sequence[Verified], workshop: Workshop) -> list[Item]:
    fit = _fit(drafts, workshop)
    joined = statements([(each.draft.stem, each.draft.key) for each in fit], workshop.models)
    made = []
    for each, statement in zip(fit, joined, strict=True):
        term = _term(each.draft)
        before, *after = re.split(rf"(?<![\w-]){re.escape(term)}(?![\w’'-])", statement or "", flags=re.IGNORECASE)
        if len(after) == 1 and not roots(term) & roots(before + after[0]):
            stem = (re.sub(r"\b([Aa])n? $", r"\1(n) ", before) if is_english() else before) + BLANK + after[0]
            made.append(_item(each, "fill_blank", stem, _in_a_blank(each.draft, workshop.source, after[0])))
    return made


def _item(verified: Verified, kind: QuestionType, stem: str, answers: tuple[str, ...]) -> Item:
    return checked_item(verified, (), typed=True, type=kind, stem=stem, options=answers, answer=0)


def _fit(drafts: Sequence[Verified], workshop: Workshop) -> list[Verified]:
    typable = [each for each in drafts if _can_be_typed(each.draft)]
    rivalled = one_of_many([each.draft for each in typable], workshop.models)
    return [each for each in typable if each.draft not in rivalled]


def _can_be_typed(draft: Draft) -> bool:
    core = _core(draft.key)
    is_more = _NO_TERM.search(core) if is_english() else _NO_TERM_ELSEWHERE.search(draft.key)
    is_term = 0 < len(core.split()) <= _MOST_WORDS and not is_more and holds(draft.passage.text, core)
    return is_term and _has_one_answer(draft)


def _has_one_answer(draft: Draft) -> bool:
    """A name, a number or a term has one wording. What would happen, or what a thing is like, has many."""
    if _NEEDS_OPTIONS.search(draft.stem):
        return False
    is_name_or_number = _term(draft)[0].isupper() or is_quantity(draft.key)
    return is_name_or_number or (bool(_ASKS_FOR_A_NAME.search(draft.stem)) if is_english() else draft.skill == "recall")


def _core(key: str) -> str:
    """Without the article or preposition that it starts with."""
    if is_english():
        return _LEADING.sub("", key)
    while (first := re.match(r"\w+[ '’](?=\w)", key)) and not roots(first[0]):
        key = key[first.end() :]
    return key


def _term(draft: Draft) -> str:
    """The key without its article, and with a capital only if the text always gives it one."""
    core = _core(draft.key)
    return max(re.findall(rf"(?i)(?<!\w){re.escape(core)}(?=e?s?(?!\w))", draft.passage.text), default=core)


def _typings(draft: Draft, source: Source, *more: str) -> tuple[str, ...]:
    """The term first, then the other ways in which a pupil who knows it might type it."""
    term = _term(draft)
    # Outside English, an accent is part of the spelling.
    forms = [term, *spellings(term), term.replace("-", " "), for_model(term) if is_english() else term, *more]
    forms += other_names(term, source.text)
    if is_english():
        forms += other_wordings(term, draft.stem, draft.sentence.text, source.text)
    distinct: dict[str, str] = {}
    for form in forms:
        distinct.setdefault(form.lower(), form)
    return tuple(distinct.values())


def _in_a_blank(draft: Draft, source: Source, after: str) -> tuple[str, ...]:
    """Nobody types the word that is printed after the blank."""
    term, *others = _typings(draft, source)
    printed = content_roots(" ".join(after.split()[:1]))
    return term, *(form for form in others if not printed or content_roots(form)[-1:] != printed)


def _on_a_line(draft: Draft, source: Source) -> tuple[str, ...]:
    """On a line of its own, it may come with its article or preposition."""
    return _typings(draft, source, draft.key, *re.findall(rf"\b{vocabulary().any_article} .*", draft.key))
