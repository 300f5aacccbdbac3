"""Finds the statements that a text itself marks as false, or leaves for the pupil to judge, so that none is taught."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, islice, takewhile

from quizwright.documents.blocks import BREAK_LEVEL, Block
from quizwright.documents.cleaning import NUMBER, ends_sentence
from quizwright.languages.sentences import split_sentences

_MYTH = r"(?:myth|misconception|misunderstanding|misbelief|fallacy|mito|mythe|mythos|idée reçue|irrtum)"
_FALSE = r"(?:false|untrue|not true|incorrect|wrong|fiction|fals[oa]|faux|falsch)"
_TRUE = r"(?:true|facts?|truth|right|correct|verdadero|verdadeiro|vero|vrai|richtig|wahr)"
_EITHER = (
    rf"(?:{_TRUE}(?: or | ?/ ?|, |-or-|-| ou? | oder | vs\.? )(?:{_FALSE}|myths?|fib|fake|lie)"
    rf"|(?:myths?|false)(?: or | ?/ ?| vs?\.? | versus | and | & )(?:{_TRUE}|realit(?:y|ies))|t ?(?:/|or) ?f"
    r"|agree(?: or | ?/ ?)disagree)"
)
_CROSS = "[✗✘❌❎✖☒]"
_CLAIMS = r"(?:statements?|claims?|beliefs?|ideas?|sentences?|facts?|answers?)"

# A heading or a lead-in, after which statements are false.
_ANNOUNCES = re.compile(
    rf"\b{_EITHER}\b|\b(?:misconceptions?|misunderstandings|misbeliefs|old wives['’]? tales|myth[- ]?bust\w+)\b"
    r"|\b(?:common|frequent|typical|popular|classic|exam|students?['’]?|pupils?['’]?) (?:\w+ )?"
    r"(?:mistakes?|errors?|myths?|fallacies)\b"
    rf"|\b(?:{_FALSE}|mistaken) {_CLAIMS}\b|\b(?:mistakes|errors) to avoid|\btruths and (?:a|one) lie"
    r"|\b(?:spot|find|correct|fix|identify|underline|circle) (?:the |these |each |all |any )+(?:\w+ )?"
    r"(?:mistakes?|errors?|lies?)\b"
    rf"|\b(?:these|those|following|below|which|each|all|{_CLAIMS}|things)\b[^.]{{0,60}}\b(?:is|are"
    rf"|contains?|has|have) (?:all |an? |one )?"
    rf"(?:{_FALSE}|myths?|lies?|mistakes?|errors?)\b|(?:aren|isn)['’]t true|\bnone of .{{0,40}} true|\bget wrong\b"
    rf"|\b(?:which|whether|if)\b[^.]{{0,60}}\b(?:is|are) (?:true|correct)\W*$|\btick the (?:true|correct)"
    rf"|\b(?:wrongly|mistakenly) (?:think|believe)(?: that)?\W*$|\b(?:do not|don['’]t) believe (?:these|this)"
    rf"|^\W*(?:(?:some|top|\d+|three|four|five|six|ten) )*(?:(?:\w+ )?myths(?: about .*| debunked"
    rf"| busted)?|{_MYTH}s? ?#?\d*|{_FALSE})\W*$",
    re.IGNORECASE,
)
_STORIES = re.compile(
    r"(?i)\b(?:greek|roman|norse|egyptian|celtic|viking|aztec|mayan?|hindu|chinese|african|creation"
    r"|origin|flood|ancient)"
    r" myths?\b|legends|mytholog"
)
_OPENS_FACTS = re.compile(r"(?i)\W*(?:the )?(?:(?:key |real )?facts?|truth|reality|true|corrections?|correct \w+)\W*")
_LABEL_END = r"(?: ?(?:#|no\.? ?)?\d+ ?[:.)–—-]| ?:| [–—-]) ?"
_FALSE_LABEL = re.compile(
    rf"(?i)[^\w✗✘❌❎✖☒]*(?:{_CROSS}|(?:(?:common|the|a) )*(?:{_MYTH}|mistake|{_FALSE}(?: {_CLAIMS})?|lie"
    rf"|{_EITHER}\??){_LABEL_END}"
    rf"|[(\[](?:{_FALSE}|myth|{_EITHER})[)\]]|(?:{_EITHER}|t +f)\b[?,]? |_{{2,}} ?\d+[.)] )"
)
_CORRECTION = re.compile(
    rf"(?i)(?:^\W*|(?<=[;,.–—→] ))(?:(?:the )?(?:{_TRUE}|reality|correction|realidad|réalité){_LABEL_END}|[✓✔✅☑]"
    r"|(?:but |when |whereas )?(?:in (?:fact|reality|truth)|actually|the (?:truth|reality) is)\b)"
)
_MARK = rf"(?:{_FALSE}|(?:a )?myth|{_EITHER})"
_FALSE_ENDING = re.compile(
    rf"(?i:(?:[(\[](?:answer: )?(?:{_MARK})\b[^()\[\]]*[)\]]|(?:[:=→?]|\s[–—-]+|—|\.\.|…|_) ?{_MARK}|{_CROSS}"
    rf"|(?<!\beither )(?<!\bis )(?<!\bbe )(?<!\bare )(?<!\bas )\b{_EITHER}"
    rf"|\btrue\W+false)\W*$)|[a-z\d] (?:FALSE|T\W+F)\W*$|[–—=] (?:FALSE|False)[,:(]"
)
# "(F)" is also fluorine and force, so it counts only among marks for true.
_SHORT_MARK = re.compile(r"(?:^|\s)(?:[(\[]([TF])[)\]]|(?:[–—-] |(?<=\. ))([TF]))\.?$|^[(\[]([TF])[)\]] ")
_VERDICT = re.compile(
    rf"(?i)\W*(?:(?:(?:the )?(?:answer|verdict)(?: is)?\W+)?(?:{_FALSE}|a myth|not so|not quite|nope"
    rf"|busted|myth busted)"
    r"(?:[^\w\s]*$|[)\]]|[.!,;] | [–—-] | because )|(?:answer|verdict)\W+f\W*$"
    r"|(?:(?:but|however|yet|well|no|in fact|actually),? )*(?:(?:this|that|it|they|these|both|he|she)(?: "
    r"(?:idea|belief|claim|view|theory|statement)s?)?"
    r"(?:,? however,)?(?: is| was| are| were|['’]s|['’]re| turned out to be| proved)(?: (?:simply|just"
    r"|quite|completely|all|actually|also))?"
    rf"(?: (?:{_FALSE}|mistaken|not (?:the case|correct|so)|(?:an? )?(?:\w+ )?{_MYTH}s?)|n['’]t (?:true"
    rf"|the case))(?! (?:that|to|for)\b))\b)"
)
_REPORTED = re.compile(
    rf"(?i)\b{_MYTH}s?\b[^.]{{0,60}}\b(?:is|was|says|holds|are) that\b|\b(?:{_MYTH}|false|untrue|not true) that\b"
    r"|n['’]t true that\b|\b(?:wrongly|mistakenly|falsely|incorrectly|erroneously) "
    r"(?:think|believe|assume|claim|say)s?\b"
    r"|\b(?:wrong|mistake|incorrect) to (?:say|think|believe|assume)|\b(?:false|mistaken) (?:belief|idea"
    r"|claim) (?:is )?that"
    rf"|\b(?:idea|belief|claim|notion) that\b.*\b(?:is|was) (?:{_FALSE}|a (?:\w+ )?{_MYTH})"
    rf"|[,;] (?:but|although|though|which) (?:this |that |it )?is (?:{_FALSE}|a (?:\w+ )?{_MYTH})\b"
    rf"|[\"”’'] is (?:{_FALSE}|a (?:\w+ )?{_MYTH})\b"
)
_BELIEF = re.compile(
    r"(?i)\b(?:(?:people|students|pupils|children|learners|many|some|you m\w+)(?: \w+){0,2} (?:think"
    r"|believe|assume|say|have heard)"
    r"|(?:often|widely|commonly|once) (?:said|thought|believed))\b"
)
_FALSE_COLUMN = re.compile(
    rf"(?i)\W*(?:(?:the|common|popular) )*(?:{_MYTH}s?|mistakes?|{_FALSE}(?: \w+)?|distractors?(?: \w)?|option \w"
    rf"|what (?:\w+ )+(?:think|believe)s?|(?:don['’]t|do not) (?:say|write))\W*|{_CROSS}.*|common errors?"
)
_VERDICT_COLUMN = re.compile(rf"(?i)\W*(?:{_EITHER}|true|correct|verdict|is (?:it|this) (?:true|correct))\W*")
_NO = re.compile(rf"(?i)\W*(?:{_FALSE}|myth|{_EITHER})(?:\W*$|[.,:;!] | [–—-] )")
_YES = re.compile(rf"(?i)\W*(?:{_TRUE}|t|y|yes)\b(?! ?/| or )|[✓✔✅☑]")
_REASON = re.compile(r"(?:,? because|[:;,]| [–—-]) (?=\w+ \w+ \w)")
_LEAD_IN_LENGTH = 200
_CLAIM_WORDS = 3


def heads_column(name: str) -> bool:
    """Whether a table's header names a column of false statements, or of verdicts."""
    return bool(_FALSE_COLUMN.fullmatch(name) or _VERDICT_COLUMN.fullmatch(name))


def is_verdict_label(label: str) -> bool:
    """Whether a label such as "Myth: " or "Fact: " judges what follows, and so is not a speaker's name."""
    return bool(_FALSE_LABEL.match(label) or _CORRECTION.match(label))


def false_cells(header: Sequence[str], named: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """The cells of a row that do not state facts. `named` holds each filled cell's header and text."""
    claims = [entry for entry in named if len(entry[1].split()) >= _CLAIM_WORDS]
    verdicts = [name for name in header if _VERDICT_COLUMN.fullmatch(name)]
    # "Wrong | Correct" holds statements in both columns, and "Statement | True | False" holds ticks.
    judged = verdicts and not any(
        name in verdicts for name, text in claims if not (_NO.match(text) or _YES.match(text))
    )
    judged = judged and not (named and _FALSE_COLUMN.fullmatch(named[0][0]))
    if judged and any(name in verdicts and _YES.match(text) for name, text in named):
        return [entry for entry in named if entry[0] in verdicts]
    if judged or (claims and any(_NO.match(text) for _, text in named[1:])):
        reasons = [entry for entry in claims[1:] if ends_sentence(entry[1]) and not _NO.match(entry[1])]
        return [entry for entry in named if entry not in reasons]
    if named and not named[0][0] and (_FALSE_COLUMN.fullmatch(named[0][1]) or _NO.match(named[0][1])) and claims:
        return named
    return [entry for entry in named if _FALSE_COLUMN.fullmatch(entry[0])]


def mark_untrue(blocks: list[Block]) -> None:
    """Make asides of the lists that a heading or a lead-in announces as false."""
    marks = [_short_mark(block.text) for block in blocks]
    doubtful = [block for i, block in enumerate(blocks) if marks[i] == "F" and "T" in marks[max(i - 9, 0) : i + 10]]
    covered = 0
    for index, block in enumerate(blocks):
        if index >= covered and block.kind != "aside" and _announces(block):
            following = (blocks[i] for i in takewhile(lambda i: i < len(blocks), count(index + 1)))
            scope = list(_section(block, following) if block.kind == "heading" else _list(block, following))
            doubtful += _claims(block, scope)
            covered = index + 1 + len(scope)
    corrections = {id(block): _cut_correction(block) for block in doubtful}
    for block in doubtful:
        block.kind = "aside"
    blocks[:] = [part for block in blocks for part in (block, corrections.get(id(block))) if part]


def _cut_correction(block: Block) -> Block | None:
    """Take "In fact, ..." off the end of a claim, as a block of its own."""
    found = _CORRECTION.search(block.text, 1)
    if found is None or block.kind in ("heading", "row") or len(block.text[found.end() :].split()) < _CLAIM_WORDS:
        return None
    start = found.start()
    page = max((page for offset, page in block.page_breaks if offset <= start), default=block.page)
    breaks = tuple((offset - start, page) for offset, page in block.page_breaks if offset > start)
    correction = replace(block, text=block.text[start:], page=page, page_breaks=breaks)
    block.text = block.text[:start].rstrip()
    return correction


def asserted(paragraphs: Sequence[Sequence[str]]) -> Iterator[int | None]:
    """For each sentence of a section's paragraphs, the offset where its true part starts, or None if it has none."""
    sentences = [sentence for paragraph in paragraphs for sentence in paragraph]
    followers = iter([*sentences[1:], ""])
    is_set = False  # The sentence before was only "True or false?" or "Myth 1."
    for paragraph in paragraphs:
        labelled = False
        for sentence, following in zip(paragraph, islice(followers, len(paragraph)), strict=True):
            body = NUMBER.sub("", sentence, count=1) if NUMBER.match(sentence) else sentence
            is_prompt = bool(re.fullmatch(rf"(?i)\W*(?:(?:so|now|\w+:),? )?(?:{_EITHER}|{_MYTH} ?#?\d*)\W*", body))
            label = _FALSE_LABEL.match(sentence) or _FALSE_LABEL.match(body)
            labelled = bool(label) or (labelled and not (_CORRECTION.match(body) or _VERDICT.match(body)))
            if labelled or is_set or is_prompt or _is_denied(body, following):
                correction = _CORRECTION.search(sentence, len(sentence) - len(body) + 1)
                labelled = labelled and not correction
                yield correction.start() if correction else None if labelled else _after_verdict(sentence, following)
            else:
                yield 0
            is_set = is_prompt


def _after_verdict(sentence: str, following: str) -> int | None:
    """Where the reason starts in "This is not true: ..." or "False, because ..."."""
    verdict = _VERDICT.match(sentence)
    reason = verdict and _REASON.match(sentence, len(verdict[0].removesuffix(" because ").rstrip(" :;,–—-")))
    return reason.end() if reason and not _is_denied(sentence[reason.end() :], following) else None


def _is_denied(sentence: str, following: str) -> bool:
    if _REPORTED.search(sentence) or _FALSE_ENDING.search(sentence[-120:]) or _VERDICT.match(sentence):
        return True
    only_a_mark = re.fullmatch(rf"(?i)\W*(?:{_CROSS}|\(F\)|true\W+false|t ?/ ?f|true ?/ ?false)\W*", following)
    if only_a_mark or _VERDICT.match(following):
        return True
    belief = _BELIEF.search(sentence)
    return bool(belief and (_CORRECTION.search(sentence, belief.end()) or _CORRECTION.match(following)))


def _short_mark(text: str) -> str:
    found = _SHORT_MARK.search(text) if len(text) < _LEAD_IN_LENGTH else None
    return found[found.lastindex or 0] if found else ""


def _announces(block: Block) -> bool:
    text = block.text
    if block.kind != "heading":
        text = split_sentences(text)[-1] if text.endswith(":") and len(text) > _LEAD_IN_LENGTH else text
        sets_task = re.search(r"(?i)\b(?:these|following|below|each|statements?|sentences?)\b|\?$", text)
        if len(text) > _LEAD_IN_LENGTH or (ends_sentence(text) and not sets_task):
            return False
    label = _FALSE_LABEL.match(text)
    holds_its_claim = (
        label and len(text[label.end() :].split()) >= _CLAIM_WORDS and not _ANNOUNCES.search(text, label.end())
    )
    is_task = text.endswith(":") or re.search(r"(?i)\b(?:these|following|below|each|circle|tick|write|decide)\b", text)
    return bool(_ANNOUNCES.search(text)) and not _STORIES.search(text) and bool(is_task or not holds_its_claim)


def _section(heading: Block, following: Iterator[Block]) -> Iterator[Block]:
    """What stands under a heading. Where levels were guessed, a short claim may have been taken for a heading."""
    has_body = False
    for block in following:
        if block.kind == "heading" and block.level <= heading.level and (has_body or block.level == BREAK_LEVEL):
            return
        # What opens a document is its title, and the sections below it speak for themselves.
        if block.kind == "heading" and has_body and heading.level == 0:
            return
        has_body |= block.kind != "heading"
        yield block


def _list(lead_in: Block, following: Iterator[Block]) -> Iterator[Block]:
    """The list below a lead-in: items, rows or short paragraphs, whichever it starts with."""
    first: Block | None = None
    for block in following:
        first = first or (None if block.kind == "aside" else block)
        is_outside = first and lead_in.kind == "item" and first.depth > lead_in.depth >= block.depth
        is_short = len(block.text) < _LEAD_IN_LENGTH and not block.text.endswith(":")
        if block.kind == "heading" or is_outside or (first and block.kind not in (first.kind, "aside")):
            return
        if block.kind in ("prose", "notes") and not is_short:
            return
        yield block


def _claims(opening: Block, scope: list[Block]) -> Iterator[Block]:
    """The blocks that a heading or lead-in puts in doubt, without those that say for themselves what is true."""
    only_stories = opening.kind == "heading" and re.fullmatch(r"(?i)(?:\w+ )?myths?", opening.text)
    explaining, after_label, sorted_table = False, False, False
    for block in scope:
        if block.kind == "heading":
            is_claim = len(block.text.split()) >= _CLAIM_WORDS and not _announces(block)
            explaining = is_claim or bool(_OPENS_FACTS.fullmatch(block.text))
            if is_claim and not _FALSE_LABEL.match(block.text) and not _OPENS_FACTS.fullmatch(block.text):
                yield block
        elif block.kind == "aside":
            sorted_table |= any(map(heads_column, block.text.split(" | ")))
        elif _OPENS_FACTS.fullmatch(block.text) or _announces(block):
            explaining = not _announces(block)
            yield block
        elif _FALSE_LABEL.match(block.text) or _CORRECTION.match(block.text):
            after_label = True
        elif block.kind == "row" and sorted_table:
            continue
        elif (
            not explaining and not (after_label and block.kind == "prose") and not _explains(block, bool(only_stories))
        ):
            yield block


def _explains(block: Block, may_be_story: bool) -> bool:
    """Whether a paragraph tells of a mistake, so that its sentences can be judged one by one."""
    first = split_sentences(block.text)[0]
    is_long = block.kind == "prose" and len(block.text) > _LEAD_IN_LENGTH
    tells_of_stories = may_be_story and (is_long or re.search(r"(?i)\bmyths?\b", first))
    return bool(tells_of_stories) or _is_denied(first, block.text[len(first) :].strip())
