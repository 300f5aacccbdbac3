"""Decides which of the teacher's actions make sense just now."""

from quizwright import Question
from quizwright_desktop.pages.workspace import Workspace
from quizwright_desktop.session.items import not_ready
from quizwright_desktop.widgets.menus import Menus


def enable_actions(menus: Menus, workspace: Workspace, *, idle: bool, in_workspace: bool, in_batch: bool) -> None:
    page, sources, history = workspace.page, workspace.sources, workspace.page.history
    in_quiz, has_items = in_workspace and page is workspace.quiz, in_workspace and bool(page.items)
    document = workspace.documents.current if in_workspace and page is not workspace.biography else None
    has_several = len(workspace.documents.all) > 1
    # While a question is being typed, the keys of the list belong to its fields.
    at_ease = in_workspace and not page.editor
    index = page.index if at_ease else None
    question = page.selected if at_ease and isinstance(page.selected, Question) else None
    to_check = not_ready(page.items) if at_ease else {}
    can_ask = idle and in_quiz and document is not None
    in_text = in_workspace and page is not workspace.quiz
    in_biography = in_workspace and page is workspace.biography
    has_text = in_text and index is not None
    has_unchecked = any(each.status == "unchecked" for each in to_check.values())
    has_parts = any(each.items for each in workspace.document_pages)
    for enabled, actions in (
        (idle, (menus.open, menus.open_pages, menus.recent.menuAction())),
        (idle and not page.editor, (menus.paste,)),
        (not idle, (menus.cancel,)),
        (idle and (in_batch or (in_workspace and sources.has_source)), (menus.generate,)),
        (has_items or (in_workspace and not at_ease), (menus.save, menus.save_as)),
        (has_items, (menus.copy, menus.rename)),
        (idle and has_items, (menus.export, menus.preview)),
        (document is not None, (menus.find_in_source,)),
        (idle and in_workspace and sources.has_source, (menus.add_source,)),
        (idle and document is not None and has_several, (menus.close_source,)),
        (idle and document is not None and document.has_parts, (menus.parts,)),
        (idle and at_ease and history.canUndo(), (menus.undo,)),
        (idle and at_ease and history.canRedo(), (menus.redo,)),
        (in_workspace, (menus.other_side,)),
        (can_ask, (menus.add_one, menus.add_five, menus.add_from_document, menus.own_questions)),
        (can_ask and bool(sources.selected_words()[0]), (menus.ask,)),
        (can_ask and question is not None, (menus.replace,)),
        ((can_ask and question is not None) or (idle and has_text), (menus.check,)),
        ((can_ask or (idle and in_text)) and has_unchecked, (menus.check_all,)),
        (idle and in_quiz, (menus.import_bank, menus.search_saved)),
        (in_quiz or (in_text and page.result is not None), (menus.write,)),
        (in_quiz and has_items, (menus.take, menus.outline, menus.shuffle)),
        (idle and in_workspace and bool(workspace.glossary.items), (menus.matching,)),
        (idle and in_workspace and (document is not None or has_parts), (menus.revision,)),
        (idle and in_biography and (sources.has_source or has_items), (menus.display,)),
        (bool(to_check), (menus.next_to_check,)),
        (question is not None, (menus.copy_questions,)),
        (question is not None or has_text, (menus.edit,)),
        (index is not None, (menus.remove,)),
        (bool(index), (menus.up,)),
        (index is not None and index < len(page.items) - 1, (menus.down,)),
    ):
        for action in actions:
            action.setEnabled(enabled)
    menus.add_from_document.setVisible(has_several)
    menus.approve.setVisible(index in to_check)
    menus.name_own_item(is_sentence=in_text, is_term=page is workspace.glossary)
    menus.name_steps(history.undoText(), history.redoText())
