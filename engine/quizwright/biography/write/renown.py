"""What a person is known for: the best of it in the first sentence, and the rest straight after."""

from collections.abc import Iterator

from quizwright.biography.values import comma_items, items
from quizwright.biography.write import sport
from quizwright.biography.write.english import fame, topic, with_the
from quizwright.biography.write.facts import Facts
from quizwright.biography.write.for_pupils import is_great_honour
from quizwright.biography.write.statements import as_deeds, is_told, statements
from quizwright.biography.write.voice import Clause
from quizwright.biography.write.work import award, titles


def stated_fame(facts: Facts) -> str:
    """What the infobox itself says that the person is known for, to follow "was a chemist"."""
    if is_told(facts, "known_for"):
        return f"who {deeds}" if (deeds := as_deeds(facts, "known_for")) else ""
    return f"known for {facts.take_first('known_for', fame)}" if facts.peek("known_for") else ""


def evident_fame(facts: Facts) -> str:
    """The best of the works, titles or deeds, for an infobox that does not say which the person is known for."""
    include = facts.tense("include", "included")
    if facts.peek("works"):
        return f"whose works {include} {facts.take_first('works', split=titles)}"
    if deeds := as_deeds(facts, "achievements"):
        return f"who {deeds}"
    if slams := sport.grand_slams(facts):
        return f"who won {slams}"
    if facts.peek("missions"):
        return f"who flew on {facts.take_first('missions')}"
    if facts.peek("bands"):
        return f"who {facts.tense('has been', 'was')} a member of {facts.take_first('bands')}"
    if not is_told(facts, "awards") and any(map(is_great_honour, comma_items(facts.peek("awards"))[:1])):
        return f"who received {facts.take_first('awards', award, count=1)}"
    if facts.peek("ideas"):
        return f"whose ideas {include} {facts.take_first('ideas', topic)}"
    if facts.peek("associates"):
        return f"associated with {facts.take_first('associates')}"
    if facts.peek("battles") and not facts.has("occupation"):
        return f"who took part in {facts.take_first('battles', with_the)}"
    return ""


def renown(facts: Facts) -> Iterator[Clause]:
    """The fame that the first sentence had no room for."""
    include = facts.tense("include", "included")
    yield from statements(facts, "known_for")
    yield from statements(facts, "achievements")
    if facts.peek("achievements"):
        yield Clause(f"achievements {include} {facts.take_list('achievements', fame, items)}", "have")
    if facts.peek("works"):
        which = "other" if facts.is_begun("works") else "notable"
        yield Clause(f"{which} works {include} {facts.take_list('works', split=titles)}", "have")
    if facts.peek("known_for"):
        also = "also " * facts.is_begun("known_for")
        yield Clause(f"{facts.tense('is', 'was')} {also}known for {facts.take_list('known_for', fame)}")
    if facts.peek("ideas"):
        which = "other" if facts.is_begun("ideas") else "notable"
        yield Clause(f"{which} ideas {include} {facts.take_list('ideas', topic)}", "have")
    yield from sport.medals(facts)
