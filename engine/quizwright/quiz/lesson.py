"""How our model is shown a passage, and how it sets out a draft. A change here needs a new adapter and judge."""

from collections.abc import Sequence

from quizwright.documents.source import Sentence
from quizwright.languages.current import current_language, is_english
from quizwright.languages.naming import language_name
from quizwright.models.chat import Begun, Chat
from quizwright.quiz.records import Passage

# One digit names a sentence.
MOST_SENTENCES = 9
SENTENCE_MARK, KEY_MARK, WRONG_MARK, OPTION_MARK = "#", "\nAnswer: ", "\nWrong: ", " | "
# In place of a skill, this asks for a term that the sentence defines, and its meaning.
TERM, MEANING_MARK = "term", "\nMeaning: "
_SYSTEM = "You are a teacher who writes and checks multiple-choice questions on the main ideas of a lesson."


def chat_on(passage: Passage) -> Chat:
    return lesson_chat(passage.topic, [sentence.text for sentence in passage.sentences])


def begun_on(passage: Passage, sentence: Sentence, more: str = "") -> Begun:
    """A reply that names the sentence, and leans to its words."""
    return Begun(chat_on(passage), f"{SENTENCE_MARK}{passage.sentences.index(sentence) + 1}{more}", sentence.text)


def lesson_chat(topic: str, sentences: Sequence[str]) -> Chat:
    lines = [f"{number} {sentence}" for number, sentence in enumerate(sentences, 1)]
    if not is_english():
        lines.append(f"Write every question and answer in {language_name(current_language())}.")
    return Chat(_SYSTEM, (), "\n".join([f"Lesson: {topic}".strip(), *lines]))


def _heading(number: int, skill: str) -> str:
    """A reply begins with the number of the sentence that holds the answer, and the skill to test."""
    return f"{SENTENCE_MARK}{number} {skill}\n"


def reply(number: int, skill: str, stem: str, key: str, wrong: Sequence[str]) -> str:
    return f"{_heading(number, skill)}{stem}{KEY_MARK}{key}{WRONG_MARK}{OPTION_MARK.join(wrong)}"


def term_reply(number: int, term: str, meaning: str) -> str:
    return f"{_heading(number, TERM)}{term}{MEANING_MARK}{meaning}"
