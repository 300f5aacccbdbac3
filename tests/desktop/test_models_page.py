import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from desktop.teacher import name_file, press, texts
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication

from quizwright_desktop import profile
from quizwright_desktop.session.engine_choices import EngineChoices


@pytest.fixture
def server():
    """A model server on this computer, which only lists its models."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests.append(self.path)
            listing = json.dumps({"data": [{"id": "large-cloud"}, {"id": "small:8b"}]})
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"<html>" if server.is_broken else listing.encode())

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.address, server.requests, server.is_broken = f"http://127.0.0.1:{server.server_port}", [], False
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def page(teacher):
    teacher.switch("fresh")
    teacher.keys("Ctrl+6")
    teacher.wait()
    return teacher.window.models


def use(teacher, button, *answers):
    teacher.will(*answers)
    teacher.click(button)
    teacher.wait()


def give_address(address):
    def answer(dialog):
        dialog.address.setText(address)
        dialog.accept()

    return answer


def pick_model(name):
    def answer(dialog):
        dialog.models.setCurrentItem(dialog.models.findItems(name, Qt.MatchFlag.MatchExactly)[0])
        dialog.accept()

    return answer


def engine_after_a_restart(teacher):
    teacher.start_again()
    teacher.paste()
    teacher.generate()
    return teacher.given("engine")


def test_the_page_shows_what_is_installed_and_downloads_the_rest(teacher, page):
    assert "Not installed" in texts(page) and not page.pack_button.isEnabled()
    use(teacher, page.download_button, press("Download"))
    assert "Checks answers\ntest/checker\n3.1 GB\n✓ Installed" in texts(page)
    assert "Not installed" not in texts(page) and not page.download_button.isVisible()


def test_models_are_unpacked_repaired_moved_and_packed(teacher, page, tmp_path):
    (tmp_path / "wrong.zip").write_text("holiday photos")
    use(teacher, page.unpack_button, name_file(tmp_path / "wrong.zip"))
    assert "is not a pack" in teacher.told and "Not installed" in texts(page)
    (tmp_path / "stick.zip").write_text("models")
    use(teacher, page.unpack_button, name_file(tmp_path / "stick.zip"))
    assert "The models are ready" in texts(page)
    use(teacher, page.repair_button)
    assert "now sound" in teacher.told and teacher.given("repair")
    use(teacher, page.move_button, name_file(tmp_path))
    assert page.folder.text() == f"3.1 GB in {tmp_path / 'Quizwright models'}"
    use(teacher, page.pack_button, name_file(tmp_path / "copy"))
    assert (tmp_path / "copy.zip").read_text() == "models"


def test_the_first_run_can_install_from_a_file_instead_of_downloading(teacher, tmp_path):
    teacher.switch("fresh")
    teacher.paste()
    (tmp_path / "stick.zip").write_text("models")
    use(teacher, teacher.page.generate_button, press("Install from a file…"), name_file(tmp_path / "stick.zip"))
    assert len(teacher.page.items) == 4


def test_the_device_and_a_drafter_that_installs_are_kept_and_a_bad_drafter_is_not(teacher, page):
    teacher.switch("fresh", False)
    page.device.setCurrentIndex(page.device.findData("cpu"))
    page.drafter.name.setText("https://huggingface.co/test/guest")
    use(teacher, page.drafter.use_button, press("Use it"))
    page.drafter.name.setText("test/misspelt")
    use(teacher, page.drafter.use_button, press("Use it"))
    assert "cannot be the drafter" in teacher.told and "Your drafter\ntest/guest" in texts(page)
    assert engine_after_a_restart(teacher) == {"device": "cpu", "drafter": "test/guest", "allow_remote": False}
    assert teacher.window.models.in_use.text() == "In use: the test bench"


def test_a_file_becomes_the_drafter_once_the_checkers_are_there_too(teacher, page, tmp_path):
    (tmp_path / "mine.gguf").touch()
    use(teacher, page.drafter.file_button, name_file(tmp_path / "mine.gguf"), press("Download"))
    assert "mine.gguf will draft" in teacher.told and "Not installed" not in texts(page)
    use(teacher, page.drafter.own_button)
    assert "Your drafter" not in texts(page) and EngineChoices.kept().drafter is None


def test_a_servers_models_are_listed_when_asked_and_a_broken_server_changes_nothing(teacher, page, server):
    teacher.switch("fresh", False)
    use(teacher, page.drafter.server_button, give_address(server.address), pick_model("small:8b"))
    chosen = EngineChoices(drafter=f"{server.address}#small:8b")
    assert EngineChoices.kept() == chosen and "stay on this computer" in teacher.window.status.device.text()
    server.is_broken = True
    page.drafter.name.setText(f"{server.address}#other")
    use(teacher, page.drafter.use_button)
    assert "cannot be read" in teacher.told and teacher.window.runner.choices == chosen
    page.drafter.name.setText("http://")
    use(teacher, page.drafter.use_button)
    assert "is not a server's address" in teacher.told


def test_text_goes_to_another_computer_only_by_consent_to_that_drafter(teacher, page, server):
    def press_enter(dialog):
        teacher.qtbot.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)

    teacher.switch("fresh", False)
    remote = f"{server.address}#large-cloud"  # Ollama passes such a model's chats on to its makers.
    page.drafter.name.setText(remote)
    use(teacher, page.drafter.use_button, press_enter)
    assert "another computer" in teacher.asked[-1] and not server.requests and EngineChoices.kept() == EngineChoices()
    picking = give_address(server.address), pick_model("large-cloud")
    use(teacher, page.drafter.server_button, *picking, press("Send the text there"))
    assert engine_after_a_restart(teacher) == {"device": "auto", "drafter": remote, "allow_remote": True}
    assert teacher.window.status.device.text() == f"Your documents’ text is sent to {remote}"

    profile.settings().setValue("models/drafter", f"{server.address}#another-cloud")
    assert not EngineChoices.kept().allow_remote
    EngineChoices().keep()  # As another window would.
    QApplication.sendEvent(teacher.window, QEvent(QEvent.Type.ActivationChange))
    assert teacher.window.runner.choices == EngineChoices() and not teacher.window.models.drafter.name.text()


def test_an_error_about_the_device_leads_to_the_choice_of_one(teacher, page):
    teacher.switch("fresh", False)
    page.device.setCurrentIndex(page.device.findData("cuda"))
    teacher.keys("Ctrl+1")
    teacher.paste()
    teacher.generate()
    assert "Choose the device cpu or auto" in teacher.told
    use(teacher, teacher.window.banner.offer_button)
    assert page.device.isVisible() and "(cuda)" in page.device.currentText()
