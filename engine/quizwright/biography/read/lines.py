"""Reads `Field: value` lines, and an infobox as a browser copies it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from quizwright.biography.read.run_together import parted
from quizwright.biography.roles import NAME_ROLES, role_of
from quizwright.biography.values import span

# A browser copies these headings as lines of their own. Some say what the rows of years and teams below them are.
_CAREERS = {
    "youth career": "Youth teams",
    "senior career": "Teams",
    "college career": "Youth teams",
    "career history": "Teams",
    "international career": "National team",
    "managerial career": "Teams managed",
    "coaching career": "Teams managed",
}
_HEADING = re.compile(
    r"(?i)(personal|team|career|sport|scientific|musical|military|writing|academic|philosophical|tennis|space|other)"
    r" (details|information|career|service|background|work|life|statistics|offices)|incumbent|years\tteam.*"
    r"|total\t.*|(men|women)'s \w+|representing .*|.*correct as of.*|\*.*appearances.*|vte|.*'s voice|duration: .*"
    r"|\(?(more|(full )?list)\W*|singles|doubles|grand slam .* results|names|[-=_*]{3,}"
)
_HONORIFIC = re.compile(
    r"(?:The (?:Right |Most )?(?:Honou?rable|Reverend)|(?:His|Her) \w+(?: Highness)?|Sir|Dame|Saint|General|Admiral)"
)
_MEDAL = re.compile(r"((?:Gold|Silver|Bronze) medal(?= – )|Winner|Runner-up)(?: – \w+ place)?\s+(\d.*)")
_OFFICE = re.compile(
    r"(?i)\b(?:of|for|from|to)\b|president|minister|senator|governor|mayor|chancellor|secretary|leader|chair|speaker"
    r"|king|queen|emperor|empress|pope|sultan|pharaoh|premier|general|justice|judge|taoiseach|counsel|lady|shah|tsar"
)
_SPACE_CALLING = re.compile(r"(?:[A-Z]\w+ ){1,2}(?:[Aa]stro|[Cc]osmo|[Tt]aiko)naut")
_OWN_NAMES = ("name", "first_name", "last_name", "full_name")
_BULLET = re.compile(r"^\s*(?:[-*•]|\d+[.)])\s+")


@dataclass
class _Person:
    title: list[str] = field(default_factory=list)
    rows: list[tuple[str, list[str]]] = field(default_factory=list)

    def has(self, *roles: str) -> bool:
        return any(role_of(label) in roles for label, _ in self.rows)

    def add_term(self, label: str) -> None:
        """A browser puts the name of an office on the line or two above its dates, with no label."""
        above = self.rows[-1][1] if self.rows else self.title
        count = 2 if len(above) > 2 and above[-1][0].islower() else 1
        if len(above) > 1 and _OFFICE.search(" ".join(above[-count:])):
            self.rows.append(("Office", above[-count:]))
            del above[-count:]
        elif self.has("term", "reign"):
            # A second term has no heading of its own.
            self.rows.append(next((row for row in reversed(self.rows) if row[0] == "Office"), ("Office", [])))
        self.rows.append((label, []))

    def next_title(self, label: str) -> str:
        """Take away the last line, if it is the name over another person, whose fields start again at `label`."""
        if not self.title or not self.rows or len(self.rows[-1][1]) < 2:
            return ""
        starts_again = label == self.rows[0][0] or (role_of(label) == "birth_date" and label in dict(self.rows))
        return self.rows[-1][1].pop() if starts_again else ""

    def finished(self) -> list[tuple[str, str]]:
        rows = [(label, "\n".join(lines)) for label, lines in self.rows]
        names = [line for line in self.title if not _HONORIFIC.fullmatch(line)]
        looks_like_name = names and len(names[0].split()) <= 8 and not names[0].endswith((":", "?", "!"))
        if looks_like_name and not self.has("name", "first_name") and any(role_of(label) for label, _ in rows):
            rows.insert(0, ("Name", re.sub(r"^#+\s*|\*\*", "", names[0])))
        return rows


def read_lines(text: str) -> list[list[tuple[str, str]]]:
    """The rows of each person. A second name starts another person."""
    lines = [line.strip(" \u00a0\u200b") for line in text.splitlines() if line.strip(" \t\u00a0\u200b")]
    lines = list(_with_whole_labels(lines))
    is_typed = sum(bool(_typed(line)) for line in lines) > sum(bool(_copied(line)) for line in lines)
    people, career = [_Person()], ""
    for line in lines:
        heading = line.strip().rstrip("*‡†").casefold()
        if heading in _CAREERS or _HEADING.fullmatch(line.strip()):
            career = _CAREERS.get(heading, career)
            if heading.endswith("(gls)") and not people[-1].has("sport"):
                people[-1].rows.append(("Sport", ["Association football"]))
            continue
        person = people[-1]
        if _SPACE_CALLING.fullmatch(line) and not is_typed and person.rows and person.rows[-1][1]:
            line = f"Type\t{line}"
        if medal := _MEDAL.fullmatch(line.strip()):
            line = f"{medal[1]} ({', '.join(medal[2].split(chr(9)))})"
        row = (_spell(line, career) if career else None) or (_typed(line) if is_typed else None) or _copied(line)
        if not row or (not is_typed and _is_a_value(row, person)):
            row = None if is_typed else _typed(line, known_only=True)
        if not row:
            (person.rows[-1][1] if person.rows else person.title).append(line.strip())
            continue
        if role_of(row[0]) in _OWN_NAMES and person.has(role_of(row[0])):
            people.append(person := _Person())
        elif is_typed and (title := person.next_title(row[0])):
            people.append(person := _Person([title]))
        if not is_typed and role_of(row[0]) in ("term", "reign", "term_start"):
            person.add_term(row[0])
        else:
            person.rows.append((row[0], []))
        person.rows[-1][1].extend(filter(None, row[1:]))
    found = [person.finished() for person in people]
    return found if is_typed else [[(label, parted(label, value)) for label, value in rows] for rows in found]


def _with_whole_labels(lines: list[str]) -> Iterator[str]:
    """A narrow column breaks a label, as in "Other political" and then "affiliations" with its value."""
    labels = [line for line in lines if "\t" in line]
    has_capitals = sum(label[0].isupper() for label in labels) > len(labels) / 2
    start = ""
    for line, following in pairwise([*lines, ""]):
        line, start = start + line, ""
        rest = re.match(r"([^\t:]{1,30})(?:(\t|:)|$)", following)
        if rest and re.fullmatch(r"[A-Z][^\t:\d]{1,30}", line):
            are_two_labels = role_of(line) and rest[1][0].isupper()
            is_known = role_of(f"{line} {rest[1]}") not in ("", "layout") and not are_two_labels
            is_tail = has_capitals and rest[2] == "\t" and rest[1][0].islower() and len(line.split()) <= 3
            start = f"{line} " if is_known or is_tail else ""
        if not start:
            yield line


def _typed(line: str, *, known_only: bool = False) -> tuple[str, str] | None:
    bare = _BULLET.sub("", line).replace("**", "")
    match = re.match(r"([^:：=\t]{1,40}?)\s*(?:[:：](?!//)|=)\s*(.*)", bare)
    if match and (role_of(match[1]) or not (known_only or len(match[1].split()) > 5 or "(" in match[1][:1])):
        return match[1], match[2]
    match = re.match(r"(.{1,40}?) [–—-] (.*)", bare)
    return (match[1], match[2]) if match and role_of(match[1]) and not re.search(r"\d{3}", match[1]) else None


def _copied(line: str) -> tuple[str, str] | None:
    label, tab, value = line.partition("\t")
    if tab and label.strip():
        return label, value.strip().replace("\t", "\n")
    label, _, value = re.sub(r" {2,}", "\t", line.strip(), count=1).partition("\t")
    is_label = role_of(label) and label[0].isupper() and not re.search(r"[\d:]", label) and len(label.split()) <= 4
    return (label, value) if is_label else None


def _is_a_value(row: tuple[str, str], person: _Person) -> bool:
    """Whether a line such as "Coach" or "Photographer" is a value, though it could be a label."""
    label, value = row
    if value or not person.rows:
        return not value and not person.title and role_of(label) not in NAME_ROLES
    last, lines = person.rows[-1]
    if role_of(label) == "layout":
        return label.casefold() not in ("signature", "website", "image", "footnotes")
    return not lines and role_of(last) in ("occupation", "position", "office", "education", "sport")


def _spell(line: str, career: str) -> tuple[str, str] | None:
    """A row of a career table: years, team, and perhaps appearances and goals."""
    years, *cells = (cell.strip() for cell in line.split("\t"))
    if cells and (span(years) or years.isdecimal()):
        return career, f"{cells[0]} ({years})"
    return None
