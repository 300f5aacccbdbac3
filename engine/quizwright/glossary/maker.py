"""Makes a glossary, and says why if it is short."""

from collections.abc import Iterator, Sequence

from quizwright.core.options import GlossaryOptions
from quizwright.core.results import Glossary, GlossaryEntry
from quizwright.documents.source import Sentence, Source
from quizwright.glossary import writer
from quizwright.glossary.candidates import TermIndex
from quizwright.glossary.checking import entries_for, quoted_entry
from quizwright.glossary.choosing import key_terms
from quizwright.glossary.passages import Passage, passage_on
from quizwright.languages.titles import default_title
from quizwright.languages.words import overlap
from quizwright.models.runtime import Models

# A step of writing costs little more for fifteen terms than for twelve, so the spares are written with the rest.
_SPARE_SHARE, _LEAST_SPARES = 0.25, 2
_SAME_MEANING = 0.8
Defined = tuple[GlossaryEntry, Sentence]


def make_glossary(source: Source, options: GlossaryOptions, models: Models) -> Glossary:
    models.monitor.progress("Finding the key terms", 0)
    index = TermIndex(source, source.sentences)
    asked = [index.find(term) for term in filter(None, (" ".join(term.split()) for term in options.terms))]
    own = [passage_on(each, source, models) for each in {each.key: each for each in asked if each.uses}.values()]
    defined = _defined_terms(index, source, options.count, models, own)
    defined.sort(key=lambda each: each[0].sort_key if options.order == "alphabet" else each[1].index)
    entries = tuple(entry for entry, _ in defined)
    notices = (*source.document.notices, *_shortfall(entries, options, [each.term for each in asked if not each.uses]))
    return Glossary(
        title=source.document.title or default_title("glossary", source.language),
        entries=entries,
        notices=notices,
        language=source.language,
    )


def _defined_terms(
    index: TermIndex, source: Source, count: int, models: Models, own: Sequence[Passage]
) -> list[Defined]:
    """An entry for each of the teacher's `own` terms, then the best of the others up to `count`, with its sentence."""
    room, taken = count - len(own), {passage.candidate.key for passage in own}
    wanted = room + max(_LEAST_SPARES, round(_SPARE_SHARE * room))
    found = key_terms(index, source, len(own) + wanted, models) if room > 0 else []
    passages = [*own, *[passage for passage in found if passage.candidate.key not in taken][:wanted]]
    models.monitor.progress("Writing the definitions", 0.2)
    entries = _entries(passages, models)
    defined: list[Defined] = []
    for passage in passages:
        written = entries[passage]
        entry = written or quoted_entry(passage)
        is_sound = written is not None or passage.reads_as_definition
        is_new = all(overlap(entry.definition, other.definition) < _SAME_MEANING for other, _ in defined)
        if passage in own or (is_sound and is_new and len(defined) < count):
            defined.append((entry, passage.main))
    return defined


def _entries(passages: Sequence[Passage], models: Models) -> dict[Passage, GlossaryEntry | None]:
    """The text's own wording of a meaning comes first, as the model tends to add to it. The model writes the rest."""
    stated = entries_for(passages, [f"{each.stated_meaning}\n" for each in passages], models)
    entries = dict(zip(passages, stated, strict=True))
    waiting = [passage for passage, entry in entries.items() if entry is None]
    drafts = writer.definitions(waiting, models)
    models.monitor.progress("Checking the definitions", 0.8)
    return entries | dict(zip(waiting, entries_for(waiting, drafts, models), strict=True))


def _shortfall(entries: Sequence[GlossaryEntry], options: GlossaryOptions, absent: Sequence[str]) -> Iterator[str]:
    if absent:
        yield f"The text does not use {', '.join(f'“{term}”' for term in absent)}. Check the spelling."
    if len(entries) < options.count:
        yield (
            f"This text gave {len(entries)} of the {options.count} terms that you asked for. "
            "No other was found that it explains. You can name more terms yourself."
        )
    if quoted := [entry.term for entry in entries if entry.is_quoted]:
        yield f"The source’s own words stand for {', '.join(quoted)}, as no short definition passed the checks."
