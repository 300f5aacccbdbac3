"""What each network is shown of a passage or an infobox."""

import re
from collections.abc import Collection, Sequence

from quizwright.baselines.networks.batch import Example
from quizwright.baselines.networks.settings import Settings
from quizwright.baselines.networks.text import TOKEN, shape, tokenise

Case = tuple[str, str, str]
Fields = Sequence[tuple[str, str]]

# A token's place by the answer: up to REACH before it, then INSIDE, then up to REACH after it.
REACH = 10
INSIDE = REACH
PLACES = 2 * REACH + 1
_LAYOUT = re.compile(r"layout|image|caption|size|website|url|signature|update|colou?r|^alt$|width")
_LEADING = re.compile(
    r"name$|title$|(birth|death)_(date|place)|nationality|occupation|profession|position|sport|office|known|field|genre"
)


def question_example(case: Case, settings: Settings, *, whole_paragraph: bool, offset: int | None = None) -> Example:
    """A window on the answer, tagged (place, shape). `offset` is where the answer starts in the sentence, if known."""
    paragraph, text, answer = case
    start = _find(text, answer) if offset is None else offset
    if whole_paragraph and text in paragraph:
        text, start = paragraph, start if start < 0 else start + paragraph.index(text)
    if start < 0:
        text, start = f"{answer} : {text}", 0
    found = list(TOKEN.finditer(text)) or list(TOKEN.finditer("."))
    first = min(sum(token.end() <= start for token in found), len(found) - 1)
    last = max(first, sum(token.start() < start + len(answer) for token in found) - 1)
    low = max(0, min((first + last + 1 - settings.source_tokens) // 2, first, len(found) - settings.source_tokens))
    source = [token[0] for token in found[low : low + settings.source_tokens]]
    places = [
        INSIDE + max(-REACH, min(index - first, 0)) + min(REACH, max(index - last, 0))
        for index in range(low, low + len(source))
    ]
    return Example(source, list(zip(places, map(shape, source), strict=True)))


def summary_example(query: str, passage: str, settings: Settings) -> Example:
    """Tagged (shape, whether the query has the word). Debatepedia is in lower case, without commas."""
    source = [token for token in tokenise(passage) if token != ","][: settings.source_tokens] or ["."]
    side = [token for token in tokenise(query.lower()) if token != ","][: settings.side_tokens]
    return Example(source, [(shape(token.lower()), int(token.lower() in side)) for token in source], side)


def biography_example(fields: Fields, settings: Settings) -> Example:
    """The values in a row, tagged (field, place from its start, place from its end, shape); `side` names the fields."""
    named = [(_field_name(name), tokenise(value.replace(";", ","))[: settings.field_tokens]) for name, value in fields]
    kept = [(name, tokens) for name, tokens in named if tokens and not _LAYOUT.search(name)] or [("name", ["."])]
    # Editors order fields as they please. One fixed order is much quicker to learn from few rows.
    kept = sorted(kept, key=lambda field: not _LEADING.search(field[0]))[: settings.side_tokens]
    kept.sort(key=lambda field: field[0])
    tags = [
        (field, place, len(tokens) - 1 - place, shape(token.lower()))
        for field, (_, tokens) in enumerate(kept)
        for place, token in enumerate(tokens)
    ]
    return Example([token for _, tokens in kept for token in tokens], tags, [f"<{name}>" for name, _ in kept])


def wikibio_fields(fields: Fields, known: Collection[str]) -> Fields:
    """A teacher's fields under the names that WikiBio has for them, such as birth_date for "Date of birth"."""
    from quizwright.biography.infobox import Infobox
    from quizwright.biography.roles import role_of

    renamed = [(name if f"<{_field_name(name)}>" in known else role_of(name) or name, value) for name, value in fields]
    person = Infobox(tuple(fields)).name
    has_title = any(name == "article_title" for name, _ in renamed)
    return renamed if has_title or not person else [*renamed, ("article_title", person)]


def _field_name(name: str) -> str:
    return "_".join(name.lower().split())


def _find(text: str, answer: str) -> int:
    found = re.search(rf"(?<!\w){re.escape(answer)}(?!\w)", text, re.IGNORECASE)
    return found.start() if found else text.find(answer)
