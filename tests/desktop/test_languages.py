from desktop.teacher import press, texts
from engine.languages.test_other_languages import SWEDISH, TEXTS


def test_an_unsupported_language_is_named_as_soon_as_the_text_is_open(teacher):
    teacher.paste(SWEDISH)
    assert "This text seems to be in Swedish" in texts(teacher.sources)


def test_the_model_for_other_languages_is_fetched_with_consent(teacher):
    teacher.paste(TEXTS["es"])
    teacher.will(press("Download"))
    teacher.generate()
    teacher.wait(lambda: bool(teacher.stems))
    assert teacher.given("languages") == ["es"]


def test_no_model_is_downloaded_for_a_text_in_an_unsupported_language(teacher):
    teacher.switch("fresh")
    teacher.paste(SWEDISH)
    for tab in ("Ctrl+1", "Ctrl+2", "Ctrl+4"):
        teacher.window.banner.clear()
        teacher.keys(tab)
        teacher.generate()
        assert "seems to be in Swedish" in teacher.told and not teacher.asked
