"""What a guest writes reaches the checks as it was meant."""

import pytest
from engine.quiz.scripted import BEE_TEXT, BEES, ScriptedModels, draft_of

from quizwright import Monitor
from quizwright.documents.source import Source
from quizwright.quiz.passages import cut
from quizwright.quiz.records import SKILLS, Order
from quizwright.quiz.writers.prompted import PromptedWriter

(PASSAGE,) = cut(Source(BEE_TEXT))
ORDER = Order(PASSAGE, PASSAGE.sentences, SKILLS, 4)
WHOLE = "Question: What is comb made of?\nAnswer: Wax\nWrong: Clay | Silk | Paper\n\n"


def writer(reply, notices=None):
    models = ScriptedModels()
    models.replies = lambda chats, *_: [reply] * len(chats)
    models.monitor = Monitor() if notices is None else Monitor(notice=notices.append)
    return PromptedWriter(models)


def read(reply):
    return [(draft.stem, draft.key, *draft.wrong) for draft in writer(reply).drafts([ORDER])]


@pytest.mark.parametrize(
    "item",
    [
        ("What is x**2 + y**2 if both are 2?", "2**3", "2**2", "4**2", "3**2"),
        ("Who studied operant conditioning?", "B. F. Skinner", "C. G. Jung", "A. Bandura", "Sigmund Freud"),
        ("Wann war die Einheit?", "3. Oktober 1990", "9. November 1989", "8. Mai 1945", "1. Juli 1990"),
        ("Which union ended in 1991?", "The U.S.S.R.", "The U.S.", "The U.K.", "The League"),
        ("How does air move?", "Warm rises; cold sinks", "Warm sinks; cold rises", "Both rise", "Both sink"),
    ],
)
def test_powers_initials_ordinals_and_semicolons_are_kept(item):
    stem, key, *wrong = item
    assert read(f"**Question:** {stem}\n**Answer:** {key}\n**Wrong:** {' | '.join(wrong)}") == [item]


@pytest.mark.parametrize(
    "rest", ["B. Wax\nWrong:\nA. Clay\nC. Silk\nD. Paper", "Wax\nDistractors:\n1. Clay\n2. Silk\n3. Paper"]
)
def test_the_letters_and_numbers_of_a_list_are_dropped(rest):
    assert read(f"Question: What is comb made of?\nAnswer: {rest}") == read(WHOLE)


@pytest.mark.parametrize(
    "labels",
    [
        ("Tipo:", "Pregunta:", "Respuesta correcta:", "Opciones incorrectas:"),
        ("Type :", "Question :", "Réponse :", "Mauvaises réponses :"),
        ("Art:", "Frage:", "Antwort:", "Falsch:"),
        ("Tipo:", "Pergunta:", "Resposta:", "Erradas:"),
        ("Tipo:", "Domanda:", "Risposta:", "Risposte sbagliate:"),
    ],
)
def test_labels_may_be_in_the_documents_language(labels):
    item = "{} why\n{} What is comb made of?\n{} Wax\n{} Clay | Silk | Paper\n".format(*labels)
    assert read(item * 2) == read(WHOLE) * 2


def test_what_ran_out_of_tokens_is_dropped():
    second = "Question: Why do bees fan?\nAnswer: To cool the hi"
    assert read(WHOLE + second) == read(WHOLE)
    assert read(f"{WHOLE}{second}ve\nWrong: To fly | To warm the qu")[1][1:] == ("To cool the hive", "To fly")


def test_a_preamble_is_neither_an_option_nor_a_stem():
    options = writer("Here are four wrong options:\n\n- Clay\n- Silk").wrong_options([draft_of(BEES[0])])
    assert options == [("Clay", "Silk")]
    assert writer("Sure!\n\nQuestion: What is comb made of?").stem_for(PASSAGE, "wax") == "What is comb made of?"


@pytest.mark.parametrize(("reply", "said"), [("I cannot help.", ["“I cannot help.”"]), ("", ["empty"]), (WHOLE, [])])
def test_a_drafter_whose_replies_hold_no_question_is_reported_once(reply, said):
    guest = writer(reply, notices := [])
    guest.drafts([ORDER])
    guest.drafts([ORDER])
    assert len(notices) == len(said) and all(words in notices[0] for words in said)
