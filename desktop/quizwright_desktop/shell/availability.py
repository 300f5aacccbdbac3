"""Decides which of the teacher's actions make sense just now."""

from quizwright import Question
from quizwright_desktop.pages.workspace import Workspace
from quizwright_desktop.widgets.menus import Menus


def enable_actions(menus: Menus, workspace: Workspace, *, idle: bool, in_workspace: bool, in_batch: bool) -> None:
    page, sources, history = workspace.page, workspace.sources, workspace.page.history
    in_quiz, has_items = in_workspace and page is workspace.quiz, in_workspace and bool(page.items)
    # While a question is being typed, the keys of the list belong to its fields.
    at_ease = in_workspace and not page.cards.editor
    index = page.cards.index if at_ease else None
    question = page.selected if at_ease and isinstance(page.selected, Question) else None
    can_ask = idle and in_quiz and sources.has_source
    for enabled, actions in (
        (idle, (menus.open, menus.open_pages, menus.recent.menuAction())),
        (idle and not page.cards.editor, (menus.paste,)),
        (not idle, (menus.cancel,)),
        (idle and (in_batch or (in_workspace and sources.has_source)), (menus.generate,)),
        (has_items or (in_quiz and not at_ease), (menus.save, menus.save_as)),
        (has_items, (menus.copy, menus.rename)),
        (idle and has_items, (menus.export, menus.preview)),
        (idle and in_workspace and not sources.for_biography and sources.document_view.has_parts, (menus.parts,)),
        (idle and at_ease and history.canUndo(), (menus.undo,)),
        (idle and at_ease and history.canRedo(), (menus.redo,)),
        (in_workspace, (menus.other_side,)),
        (can_ask, (menus.add_one, menus.add_five)),
        (can_ask and bool(sources.document_view.text.selection()[0]), (menus.ask,)),
        (can_ask and question is not None, (menus.replace, menus.check)),
        (in_quiz, (menus.write,)),
        (in_quiz and has_items, (menus.take,)),
        (at_ease and any(isinstance(item, Question) and item.warning for item in page.items), (menus.next_weak,)),
        (question is not None, (menus.edit,)),
        (index is not None, (menus.remove,)),
        (bool(index), (menus.up,)),
        (index is not None and index < len(page.items) - 1, (menus.down,)),
    ):
        for action in actions:
            action.setEnabled(enabled)
    menus.approve.setVisible(question is not None and bool(question.warning))
    menus.name_steps(history.undoText(), history.redoText())
