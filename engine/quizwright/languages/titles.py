"""What a result is called when its document has no title."""

from typing import Literal

from quizwright.languages.current import ENGLISH

Kind = Literal["quiz", "summary", "glossary"]
_TITLES: dict[str, dict[Kind, str]] = {
    ENGLISH: {"quiz": "Quiz", "summary": "Summary", "glossary": "Glossary"},
    "es": {"quiz": "Cuestionario", "summary": "Resumen", "glossary": "Glosario"},
    "fr": {"quiz": "Questionnaire", "summary": "Résumé", "glossary": "Glossaire"},
    "de": {"quiz": "Quiz", "summary": "Zusammenfassung", "glossary": "Glossar"},
    "pt": {"quiz": "Questionário", "summary": "Resumo", "glossary": "Glossário"},
    "it": {"quiz": "Quiz", "summary": "Riassunto", "glossary": "Glossario"},
}


def default_title(kind: Kind, language: str) -> str:
    return _TITLES[language][kind]
