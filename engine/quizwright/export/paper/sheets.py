"""Which sheets a result is printed on, and in what order."""

from dataclasses import replace

from quizwright.core.results import Biography, Exportable, Glossary, Quiz, RevisionSheet, Summary
from quizwright.export.job import ExportJob
from quizwright.export.labels import Labels
from quizwright.export.options import VERSION_NAMES
from quizwright.export.paper.glossary import entry_blocks
from quizwright.export.paper.key import key_blocks, marking_block
from quizwright.export.paper.page import Sheet, SheetBlock, SheetLine
from quizwright.export.paper.questions import LEAST_BANK_WORDS, bank_words, question_blocks
from quizwright.export.versions import version
from quizwright.export.wording import key_points, prose, sourced


def sheets(job: ExportJob[Exportable]) -> list[Sheet]:
    """Everything to print: the pupils' sheets first, then the keys."""
    result, options, labels = job.result, job.options, job.labels
    if isinstance(result, RevisionSheet):
        return _revision_sheets(result, job)
    if isinstance(result, Glossary):
        return [Sheet(result.title, labels.glossary, entry_blocks(result, labels, with_sources=options.cites_prose))]
    if not isinstance(result, Quiz):
        return [_prose_sheet(result, labels, with_sources=options.cites_prose)]
    if options.word_bank and len(bank_words(result)) < LEAST_BANK_WORDS:
        job.notices.append(f"There is no word bank: with under {LEAST_BANK_WORDS} words it would give answers away.")
    pupils, keys = [], []
    for index in range(options.versions):
        quiz = version(result, index)
        name = labels.version.format(VERSION_NAMES[index]) if options.versions > 1 else ""
        pupils.append(Sheet(quiz.title, name, question_blocks(quiz, options, labels)))
        key = [marking_block(quiz, labels), *key_blocks(quiz, options, labels)]
        keys.append(Sheet(quiz.title, ", ".join(filter(None, (labels.answer_key, name))), key))
    return {"pupil": pupils, "teacher": keys, "both": pupils + keys}[options.copy]


def _prose_sheet(result: Summary | Biography, labels: Labels, *, with_sources: bool) -> Sheet:
    points: SheetBlock = [SheetLine("point", text, "•") for text in key_points(result)]
    blocks: list[SheetBlock] = [points or [SheetLine("text", prose(result, labels))]]
    if isinstance(result, Summary) and result.query:
        blocks[0].insert(0, SheetLine("heading", result.query))
    if with_sources and result.sentences:
        for number, (sentence, sources) in enumerate(sourced(result, labels), 1):
            blocks.append([SheetLine("stem", sentence, f"{number}."), *(SheetLine("source", text) for text in sources)])
        blocks[1].insert(0, SheetLine("heading", labels.sources_heading))
    return Sheet(result.title, "", blocks)


def _revision_sheets(revision: RevisionSheet, job: ExportJob[Exportable]) -> list[Sheet]:
    """The hand-out, with the questions last, and their key. The teacher's copy has each part with its evidence."""
    labels = job.labels
    unanswered = (each.query for each in revision.summaries if each.query and not each.sentences)
    job.notices.extend(f"The text does not answer “{query}”, so that is not on the sheet." for query in unanswered)

    def sheets_of(part: Exportable) -> list[Sheet]:
        return [replace(sheet, title=revision.title) for sheet in sheets(replace(job, result=part))]

    if job.options.copy == "teacher":
        return [sheet for part in revision.parts for sheet in sheets_of(part)]
    reading = _reading_blocks(revision, labels)
    if not (revision.quiz and revision.quiz.questions):
        return [Sheet(revision.title, labels.revision_sheet, reading)]
    printed, hand_outs = sheets_of(revision.quiz), []
    for paper in printed[: job.options.versions]:
        (fields, *how_to_answer), first, *rest = paper.blocks
        questions = _headed(labels.questions, [[*how_to_answer, *first], *rest])
        subtitle = ", ".join(filter(None, (labels.revision_sheet, paper.subtitle)))
        hand_outs.append(Sheet(revision.title, subtitle, [[fields], *reading, *questions]))
    return [*hand_outs, *printed[job.options.versions :]]


def _reading_blocks(revision: RevisionSheet, labels: Labels) -> list[SheetBlock]:
    blocks: list[SheetBlock] = []
    for part in revision.parts:
        if isinstance(part, Summary):
            text = _prose_sheet(part, labels, with_sources=False).blocks
            heading = labels.summary if part.title == revision.title else f"{labels.summary}{labels.colon} {part.title}"
            blocks += text if part.query else _headed(heading, text)
        elif isinstance(part, Glossary):
            blocks += _headed(labels.glossary, entry_blocks(part, labels, with_sources=False))
    return blocks


def _headed(heading: str, blocks: list[SheetBlock]) -> list[SheetBlock]:
    """The heading joins the first block, so that it is never left at the foot of a page."""
    return [[SheetLine("heading", heading), *blocks[0]], *blocks[1:]]
