"""A QTI 1.2 package in the dialect that Canvas imports."""

import hashlib
import io
from functools import partial
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from quizwright.core.results import Question, Quiz
from quizwright.export.elements import element, to_bytes
from quizwright.export.job import Item, Job, convert, shorten
from quizwright.export.wording import accepted, as_html, feedback, one_line

_TYPES = {
    "multiple_choice": "multiple_choice_question",
    "true_false": "true_false_question",
    "fill_blank": "short_answer_question",
    "short_answer": "short_answer_question",
    "matching": "matching_question",
}
_RESPONSE = "response1"
_FEEDBACK = "general_fb"


def write(job: Job[Quiz]) -> bytes:
    quiz = job.result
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


def _settings(ident: str, title: str, job: Job[Quiz]) -> Element:
    questions = job.result.questions
    ordered = [number for number, asked in enumerate(questions, 1) if asked.ordered and asked.type != "true_false"]
    if ordered:
        job.notices.append(
            f"Question {ordered[0]}: its options must stay in order, and Canvas shuffles all of a quiz or none, "
            "so shuffling is off."
        )
    return element(
        "quiz",
        element("title", title),
        element("shuffle_answers", "false" if ordered else "true"),
        element("quiz_type", "assignment"),
        element("points_possible", str(len(questions))),
        identifier=ident,
        xmlns="http://canvas.instructure.com/xsd/cccv1p0",
    )


def _item(quiz_ident: str, item: Item) -> Element:
    question = item.question
    fields = [
        element("qtimetadatafield", element("fieldlabel", name), element("fieldentry", value))
        for name, value in (("question_type", _TYPES[question.type]), ("points_possible", "1"))
    ]
    responses, scoring = _responses(question)
    outcomes = element("outcomes", element("decvar", varname="SCORE", vartype="Decimal", minvalue="0", maxvalue="100"))
    show_feedback = element("displayfeedback", feedbacktype="Response", linkrefid=_FEEDBACK)
    return element(
        "item",
        element("itemmetadata", element("qtimetadata", *fields)),
        element("presentation", _html(as_html(question.stem)), *responses),
        element("resprocessing", outcomes, _condition([element("other")], show_feedback), *scoring),
        element("itemfeedback", element("flow_mat", _html(feedback(question))), ident=_FEEDBACK),
        ident=f"{quiz_ident}_{item.number}",
        title=item.name,
    )


def _responses(question: Question) -> tuple[list[Element], list[Element]]:
    """Where the pupil answers, and the conditions that score it."""
    if question.type == "matching":
        return _matching(question)
    if question.type in ("fill_blank", "short_answer"):
        box = element("render_fib", element("response_label", ident="answer1", rshuffle="No"))
        response, right = element("response_str", box, ident=_RESPONSE, rcardinality="Single"), accepted(question)
    else:
        shown = [_plain(text) if question.type == "true_false" else _html(as_html(text)) for text in question.options]
        response = element("response_lid", _choices(shown), ident=_RESPONSE, rcardinality="Single")
        right = [_option_ident(question.answer)]
    tests = [element("varequal", value, respident=_RESPONSE) for value in right]
    return [response], [_condition(tests, element("setvar", "100", action="Set", varname="SCORE"), last=True)]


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
    return element("material", element("mattext", one_line(text), texttype="text/plain"))
