"""Which sheets a result is printed on, and in what order."""

from quizwright.core.results import Biography, Quiz, Result, Summary
from quizwright.export.job import ExportJob
from quizwright.export.labels import Labels
from quizwright.export.options import VERSION_NAMES
from quizwright.export.paper.key import key_blocks, marking_block
from quizwright.export.paper.page import Sheet, SheetBlock, SheetLine
from quizwright.export.paper.questions import LEAST_BANK_WORDS, bank_words, question_blocks
from quizwright.export.versions import version
from quizwright.export.wording import prose, sourced


def sheets(job: ExportJob[Result]) -> list[Sheet]:
    """Everything to print: the pupils' sheets first, then the keys."""
    result, options, labels = job.result, job.options, job.labels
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
    blocks: list[SheetBlock] = [[SheetLine("text", prose(result, labels))]]
    if isinstance(result, Summary) and result.query:
        blocks[0].insert(0, SheetLine("heading", result.query))
    if with_sources and result.sentences:
        for number, (sentence, sources) in enumerate(sourced(result, labels), 1):
            blocks.append([SheetLine("stem", sentence, f"{number}."), *(SheetLine("source", text) for text in sources)])
        blocks[1].insert(0, SheetLine("heading", labels.sources_heading))
    return Sheet(result.title, "", blocks)
