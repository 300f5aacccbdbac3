"""The middle of the line: drafts go in, and those that may stand come out with their judged options."""

from collections.abc import Sequence
from dataclasses import replace

from quizwright.documents.source import Source
from quizwright.languages.punctuation import as_question
from quizwright.languages.words import capitalised, roots, unsupported_facts
from quizwright.models.runtime import Models
from quizwright.quiz import options
from quizwright.quiz.checks.rules import draft_flaw
from quizwright.quiz.checks.verifier import Verifier
from quizwright.quiz.records import Draft, Verified
from quizwright.quiz.writers import Writer

# The sentences before a passage that may date what it tells.
_LEAD_IN = 9


def standing(drafts: Sequence[Draft], source: Source, verifier: Verifier) -> list[Verified]:
    """The rules come first, since they cost nothing."""
    lawful = [
        replace(draft, stem=as_question(capitalised(draft.stem)), key=capitalised(draft.key))
        for draft in drafts
        if _is_lawful(draft, source)
    ]
    return verifier.borne_out(lawful)


def with_options(
    drafts: Sequence[Verified], source: Source, models: Models, writer: Writer, verifier: Verifier
) -> list[Verified]:
    """The writer is asked for options only now, for the drafts that came without, since they take longest."""
    bare = [each.draft for each in drafts if not each.draft.wrong]
    written = dict(zip(bare, writer.wrong_options(bare), strict=True))
    filled = [replace(each.draft, wrong=written.get(each.draft, each.draft.wrong)) for each in drafts]
    return adding(drafts, [options.propose(draft, source, models) for draft in filled], verifier)


def adding(drafts: Sequence[Verified], proposals: Sequence[Sequence[str]], verifier: Verifier) -> list[Verified]:
    """Each draft with those of its proposals that the judge lets through."""
    cases = [(each.draft, text) for each, own in zip(drafts, proposals, strict=True) for text in own]
    judged = dict(zip(cases, verifier.distractors(cases), strict=True))
    grown = []
    for each, own in zip(drafts, proposals, strict=True):
        found = dict.fromkeys([*each.distractors, *(judged[each.draft, text] for text in own)])
        grown.append(replace(each, distractors=verifier.best_distractors(each.draft, found)))
    return grown


def _is_lawful(draft: Draft, source: Source) -> bool:
    text = f"{draft.stem} {draft.key}"
    return not draft_flaw(draft.stem, draft.key) and options.is_printable(text, source) and not _invents(draft, source)


def _invents(draft: Draft, source: Source) -> bool:
    """Whether it has a name that the document lacks, or a number that its own part lacks. A new example may.

    A long document has nearly every year somewhere, so a number from further off proves nothing.
    """
    lead_in = source.before(draft.passage.sentences[0], _LEAD_IN)
    nearby = " ".join([draft.passage.topic, *(sentence.text for sentence in lead_in), draft.passage.text])

    def is_known_name(fact: str) -> bool:
        return fact[0].isalpha() and all(map(source.sentence_count, roots(fact)))

    new = unsupported_facts(draft.stem, nearby) + unsupported_facts(draft.key, nearby)
    return draft.skill != "example" and not all(map(is_known_name, new))
