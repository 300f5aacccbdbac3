"""Puts sentences into plainer words, and keeps a new wording only if it passes every check."""

from collections.abc import Sequence

from quizwright.languages.en.reference import leans_back
from quizwright.languages.en.stand_ins import for_model, restore
from quizwright.languages.en.words import roots, share_in, unsupported_facts, words
from quizwright.models import checker
from quizwright.models.backend import Decoding
from quizwright.models.runtime import Models

_REWRITING = Decoding(max_tokens=96)
LEAST_SUPPORT = 0.9
QUALIFIERS = frozenset({"not", "no", "never", "t", "cannot", "may", "might", "if", "unless"})


def rewritten(sentences: Sequence[str], models: Models) -> list[str]:
    """Each sentence in a checked new wording, or else as it was."""
    prompts = [for_model(f"Rewrite this sentence so that it is shorter and simpler: {text}") for text in sentences]
    outputs = models.generate("checker", prompts, _REWRITING)
    drafts = [restore(beams[0].text, text) for text, beams in zip(sentences, outputs, strict=True)]
    return checked(sentences, drafts, models)


def checked(sentences: Sequence[str], drafts: Sequence[str], models: Models) -> list[str]:
    """Each draft if its sentence supports it, and else the sentence."""
    cases = [(text, draft) for text, draft in zip(sentences, drafts, strict=True) if _keeps_to(draft, text)]
    chances = checker.support(models, cases)
    passed = {text: draft for (text, draft), chance in zip(cases, chances, strict=True) if chance >= LEAST_SUPPORT}
    return [passed.get(text, text) for text in sentences]


def _keeps_to(draft: str, sentence: str) -> bool:
    return (
        words(draft) != words(sentence)
        and len(draft) <= len(sentence)
        and len(roots(draft)) >= 3
        and not draft[0].islower()
        and draft.endswith(".")
        and "<unk>" not in draft
        and draft.count('"') % 2 == 0
        and share_in(draft, sentence) >= 0.8
        and share_in(sentence, draft) >= 0.4
        and not unsupported_facts(draft, sentence)
        and QUALIFIERS.intersection(words(draft)) == QUALIFIERS.intersection(words(sentence))
        and leans_back(draft) <= leans_back(sentence)
    )
