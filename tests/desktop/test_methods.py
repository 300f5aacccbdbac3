"""The advanced choice of method."""


def choose(form, method):
    form.method.setCurrentIndex(form.method.findData(method))


def test_the_method_is_offered_only_when_asked_for_and_is_not_remembered(teacher):
    teacher.paste()
    assert not teacher.page.form.method.isVisible()
    teacher.window.menus.methods.trigger()
    teacher.keys("Ctrl+2")
    choose(teacher.page.form, "eard-rnn")
    teacher.generate()
    assert teacher.options_given["method"] == "eard-rnn"
    teacher.window.menus.methods.trigger()
    assert teacher.page.form.options().method == "eard"

    teacher.window.menus.methods.trigger()
    choose(teacher.window.workspace.quiz.form, "seq2seq")
    teacher.page.history.begin(None)
    teacher.start_again()
    assert teacher.page.form.method.isVisible() and teacher.page.form.options().method == "eard"


def test_a_classic_method_takes_no_kinds_and_no_focus(teacher):
    teacher.paste()
    form = teacher.page.form
    form.types["true_false"].setChecked(True)
    form.focus.setText("Moon")
    teacher.generate()
    teacher.window.menus.methods.trigger()
    choose(form, "t5-entities")
    assert not form.focus.isEnabled() and not form.types["true_false"].isEnabled()

    teacher.page.cards.select([item.type for item in teacher.page.items].index("true_false"))
    teacher.keys("Ctrl+R")
    teacher.wait()
    assert (teacher.options_given["method"], teacher.options_given["types"]) == ("eard", ["true_false"])
    teacher.generate()
    given = teacher.options_given
    assert (given["method"], given["types"], given["focus"]) == ("t5-entities", ["multiple_choice"], [])


def test_a_batch_takes_the_method(teacher):
    teacher.window.menus.methods.trigger()
    batch = teacher.window.batch.form
    choose(batch.forms[batch.result_type], "bert-sqg")
    assert batch.options().task.method == "bert-sqg"
