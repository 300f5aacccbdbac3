"""A QTI 1.2 package in the dialect that Canvas imports."""

import hashlib
import io
from functools import partial
from typing import assert_never
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from quizwright.core.results import Question, Quiz
from quizwright.export.job import ExportJob, NumberedQuestion, convert, one_line, shorten
from quizwright.export.lms.elements import element, to_bytes
from quizwright.export.versions import version
from quizwright.export.wording import as_html

_RESPONSE = "response1"
_FEEDBACK = "general_fb"


def write(job: ExportJob[Quiz]) -> bytes:
    quiz = version(job.result, 0)
    # Canvas can overwrite a quiz that has the same id, so the id follows the content.
    ident = "q" + hashlib.sha256(repr(quiz).encode()).hexdigest()[:24]
    title = shorten(quiz.title, 254) or "Quiz"
    section = element("section", *convert(quiz, partial(_item, ident), job.notices), ident="root_section")
    assessment = element("assessment", section, ident=ident, title=title)
    questions_path, settings_path = f"{ident}/{ident}.xml", f"{ident}/assessment_meta.xml"
    files = {
        "imsmanifest.xml": _manifest(ident, questions_path, settings_path),
        questions_path: element("questestinterop", assessment, xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2"),
        settings_path: _settings(ident, title, job),
    }
    package = io.BytesIO()
    with ZipFile(package, "w") as archive:
        for name, root in files.items():
            archive.writestr(ZipInfo(name), to_bytes(root), ZIP_DEFLATED)
    return package.getvalue()


def _manifest(ident: str, questions_path: str, settings_path: str) -> Element:
    questions = element(
        "resource",
        element("file", href=questions_path),
        element("dependency", identifierref=f"{ident}_meta"),
        identifier=ident,
        type="imsqti_xmlv1p2",
    )
    settings = element(
        "resource",
        element("file", href=settings_path),
        identifier=f"{ident}_meta",
        type="associatedcontent/imscc_xmlv1p1/learning-application-resource",
        href=settings_path,
    )
    return element(
        "manifest",
        element("metadata", element("schema", "IMS Content"), element("schemaversion", "1.1.3")),
        element("organizations"),
        element("resources", questions, settings),
        identifier=f"{ident}_manifest",
        xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1",
    )


def _settings(ident: str, title: str, job: ExportJob[Quiz]) -> Element:
    questions = job.result.questions
    ordered = [number for number, asked in enumerate(questions, 1) if asked.ordered and not asked.is_statement]
    if ordered:
        job.notices.append(
            f"Question {ordered[0]}: its options must stay in order, and Canvas shuffles all of a quiz or none, "
            "so shuffling is off."
        )
    return element(
        "quiz",
        element("title", title),
        element("description", as_html(job.result.instructions)),
        element("shuffle_answers", "false" if ordered else "true"),
        element("quiz_type", "assignment"),
        element("points_possible", f"{job.result.total_marks:g}"),
        identifier=ident,
        xmlns="http://canvas.instructure.com/xsd/cccv1p0",
    )


def _item(quiz_ident: str, item: NumberedQuestion) -> Element:
    question = item.question
    canvas_type, responses, scoring = _responses(item)
    fields = [
        element("qtimetadatafield", element("fieldlabel", name), element("fieldentry", value))
        for name, value in (("question_type", canvas_type), ("points_possible", f"{question.marks:g}"))
    ]
    outcomes = element("outcomes", element("decvar", varname="SCORE", vartype="Decimal", minvalue="0", maxvalue="100"))
    show_feedback = element("displayfeedback", feedbacktype="Response", linkrefid=_FEEDBACK)
    return element(
        "item",
        element("itemmetadata", element("qtimetadata", *fields)),
        element("presentation", _html(as_html(question.stem)), *responses),
        element("resprocessing", outcomes, _condition([element("other")], show_feedback), *scoring),
        element("itemfeedback", element("flow_mat", _html(as_html(item.feedback_with_model_answer))), ident=_FEEDBACK),
        ident=f"{quiz_ident}_{item.number}",
        title=item.name,
    )


def _responses(item: NumberedQuestion) -> tuple[str, list[Element], list[Element]]:
    """Canvas's name for the type, where the pupil answers, and the conditions that score it."""
    question = item.question
    match question.shape:
        case "choice":
            # Canvas knows its own true/false type by the English words, so other words need a multiple choice.
            is_true_false = question.is_statement and item.shown_options == question.options
            shown = [_plain(text) if is_true_false else _html(as_html(text)) for text in item.shown_options]
            response = element("response_lid", _choices(shown), ident=_RESPONSE, rcardinality="Single")
            canvas_type = "true_false_question" if is_true_false else "multiple_choice_question"
            return canvas_type, [response], [_full_marks_for([_option_ident(question.answer)])]
        case "typed":
            return "short_answer_question", [_answer_box()], [_full_marks_for(item.typed_answers)]
        case "pairs":
            return "matching_question", *_matching(question)
        case "written":
            return "essay_question", [_answer_box()], []
        case _:
            assert_never(question.shape)


def _answer_box() -> Element:
    box = element("render_fib", element("response_label", ident="answer1", rshuffle="No"))
    return element("response_str", box, ident=_RESPONSE, rcardinality="Single")


def _full_marks_for(answers: list[str]) -> Element:
    tests = [element("varequal", answer, respident=_RESPONSE) for answer in answers]
    return _condition(tests, element("setvar", "100", action="Set", varname="SCORE"), last=True)


def _matching(question: Question) -> tuple[list[Element], list[Element]]:
    responses, scoring = [], []
    for number, pair in enumerate(question.pairs, 1):
        ident = f"response_{number}"
        choices = _choices([_plain(option) for option in question.options])
        responses.append(element("response_lid", _plain(pair.term), choices, ident=ident))
        share = element("setvar", f"{100 / len(question.pairs):.2f}", action="Add", varname="SCORE")
        scoring.append(_condition([element("varequal", _option_ident(pair.option), respident=ident)], share))
    return responses, scoring


def _choices(materials: list[Element]) -> Element:
    labels = (element("response_label", shown, ident=_option_ident(index)) for index, shown in enumerate(materials))
    return element("render_choice", *labels)


def _option_ident(index: int) -> str:
    return str(1001 + index)


def _condition(tests: list[Element], effect: Element, *, last: bool = False) -> Element:
    return element("respcondition", element("conditionvar", *tests), effect, **{"continue": "No" if last else "Yes"})


def _html(markup: str) -> Element:
    return element("material", element("mattext", f"<p>{markup}</p>" if markup else "", texttype="text/html"))


def _plain(text: str) -> Element:
    return element("material", element("mattext", one_line(text, "Canvas's drop-down lists"), texttype="text/plain"))
