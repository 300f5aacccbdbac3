"""Plans a biography over groups of fields, writes each group once, and checks every sentence."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from quizwright.biography.fluent.rewording import Replies, reworded
from quizwright.biography.infobox import ACCEPTED_FORMS, Infobox
from quizwright.biography.roles import in_words
from quizwright.biography.write import life, opening, work
from quizwright.biography.write.article import Article
from quizwright.biography.write.check import unsupported
from quizwright.biography.write.english import sentence
from quizwright.biography.write.facts import Facts
from quizwright.biography.write.for_pupils import simplify
from quizwright.biography.write.key_facts import key_facts
from quizwright.biography.write.renown import renown
from quizwright.biography.write.vetting import vet
from quizwright.biography.write.voice import Clause, Spoken, given_pronoun, sentences, short_name
from quizwright.core.errors import InputError
from quizwright.core.monitor import SILENT, Monitor
from quizwright.core.options import BiographyLength, BiographyOptions
from quizwright.core.results import Biography, BiographySentence
from quizwright.documents import Document
from quizwright.languages.current import ENGLISH
from quizwright.languages.naming import language_name

Group = Callable[[Facts], Iterator[Clause]]
_PARAGRAPH: dict[str, Group] = {
    "who": partial(opening.who, alone=False),
    "renown": renown,
    "birth": life.birth,
    "education": life.education,
    "work": work.work,
    "honours": work.honours,
    "family": life.family,
    "other": life.own_fields,
    "death": life.death,
}
# A short biography takes the first clause of these groups, in this order, while it has room.
_SHORT_GROUPS = ("who", "renown", "birth", "honours", "work", "other", "education", "death", "family")
_SHORT_CLAUSES, _SHORT_WORDS = 5, 65
_ARTICLE_SENTENCES: dict[BiographyLength, int] = {"sentence": 0, "short": 1, "paragraph": 3, "full": 5}


def write_biography(
    infobox: Infobox,
    options: BiographyOptions,
    monitor: Monitor = SILENT,
    article: Document | None = None,
    replies: Replies | None = None,
) -> Biography:
    """The life that the infobox's rows tell, written from sentence patterns, and the best of an article's sentences.

    `replies` is the language model, for the fluent form.
    """
    monitor.check()
    facts = Facts(infobox)
    if not facts.name:
        raise InputError(f"The infobox has no name. Add a Name field. {ACCEPTED_FORMS}")
    vet(facts)
    given = given_pronoun(facts)
    pronoun = options.pronoun or given
    if options.length != "full":
        simplify(facts)
    shown = key_facts(facts)
    clauses = _clauses(facts, options.length)
    # With no opening sentence, the next one has to give the whole name.
    name = short_name(facts) if clauses and clauses[0].group == "who" else facts.name
    plain = list(sentences(clauses, name, pronoun))
    spoken = reworded(plain, facts, name, pronoun, replies) if replies else plain
    written = [_checked(each, f"{facts.name} {clauses[0].calling}") for each in spoken]
    notices = [*infobox.notices, *_notices(facts, written, options.length)]
    if replies and plain and spoken == plain:
        notices.append("The fluent form found no sentences that it could safely join, so this is the plain wording.")
    if article and options.length == "sentence":
        notices.append(f"One sentence has no room for {article.name}. Choose a longer biography to use it.")
    elif article and article.language != ENGLISH:
        notices.append(f"Nothing is taken from {article.name}: it seems to be in {language_name(article.language)}.")
    elif article:
        second_source = Article(article, facts, pronoun)
        told = " ".join(each.text for each in written)
        # Each of these clauses is a sentence, and may lean on the one before it.
        lead = sum(clause.group in ("who", "renown") for clause in clauses)
        written[lead:lead] = second_source.additions(told, _ARTICLE_SENTENCES[options.length])
        notices += second_source.notices
    monitor.progress("Writing the biography", 1.0)
    return Biography(title=facts.name, sentences=tuple(written), notices=tuple(notices), key_facts=shown)


def _clauses(facts: Facts, length: BiographyLength) -> list[Clause]:
    clauses = list(_plan(facts, {**_PARAGRAPH, "who": partial(opening.who, alone=length == "sentence")}))
    if length == "sentence":
        return clauses[:1]
    return _best(clauses) if length == "short" else clauses


def _best(clauses: list[Clause]) -> list[Clause]:
    """The clauses of a short biography, in the plan's order. None goes on with a list that the first has begun."""
    kept = clauses[:1]
    for group in _SHORT_GROUPS:
        fresh = (c for c in clauses if c.group == group and not set(c.facts) & set(clauses[0].facts))
        clause = next(fresh, None)
        if clause is None or group == clauses[0].group or len(kept) == _SHORT_CLAUSES:
            continue
        if sum(len(each.text.split()) for each in (*kept, clause)) <= _SHORT_WORDS:
            kept.append(clause)
    return [clause for clause in clauses if clause in kept]


def _plan(facts: Facts, groups: dict[str, Group]) -> Iterator[Clause]:
    """Stay on each group until it has no more to say. Its facts are then used up, so nothing returns to them."""
    for name, group in groups.items():
        for clause in group(facts):
            yield replace(clause, facts=facts.cited(), group=name)


def _checked(spoken: Spoken, name: str) -> BiographySentence:
    text, facts = spoken.text, spoken.facts
    if unsupported(text, facts, name):
        text = sentence("; ".join(f"{in_words(fact.field)}: {fact.value}" for fact in dict.fromkeys(facts)))
    return BiographySentence(text, tuple(dict.fromkeys(fact.field for fact in facts)))


def _notices(facts: Facts, written: list[BiographySentence], length: BiographyLength) -> Iterator[str]:
    if not written:
        yield f"There is nothing to say about {facts.name} yet. Add fields such as Born and Occupation."
    has_name = facts.has("name", "first_name", "last_name", "article_title", "known_name", "known_as")
    if not has_name and (facts.has("kind") or not facts.has("full_name")):
        yield f"The infobox has no name field, so “{facts.name}” is used. Add a Name field to change that."
    if length in ("sentence", "short") and written:
        return
    if facts.run_together:
        yield (
            f"These fields seem to hold lists with nothing between the items: {_names(facts.run_together)}. What could "
            "not be told apart is left out. Put “;” between the items, and give each office fields of its own."
        )
    if facts.shortened:
        more = " The full length gives more." * (length != "full")
        yield f"Only part of these fields is given: {_names(facts.shortened)}.{more}"
    said = {field for each in written for field in each.fields}
    left = [
        fact.field
        for fact in facts.unused
        if fact.role not in ("kind", "dead", "alive") and (fact.field not in said or not fact.role)
        if fact.field not in facts.run_together
    ]
    if left:
        yield f"These fields are left out: {_names(left)}."


def _names(fields: Iterable[str]) -> str:
    """The fields' names, with `caps1`, `caps2` and so on given once."""
    families: dict[str, list[str]] = {}
    for field in dict.fromkeys(fields):
        families.setdefault(re.sub(r"\d+", "", field), []).append(field)
    return ", ".join(names[0] if len(names) == 1 else f"{names[0]} to {names[-1]}" for names in families.values())
