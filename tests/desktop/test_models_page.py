import pytest
from desktop.teacher import name_file, press, texts


@pytest.fixture
def page(teacher):
    teacher.switch("fresh")
    teacher.keys("Ctrl+5")
    teacher.wait()
    return teacher.window.models


def use(teacher, button, *answers):
    teacher.will(*answers)
    teacher.click(button)
    teacher.wait()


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
    page.device.setCurrentText("The processor only")
    page.drafter.setText("test/guest")
    use(teacher, page.drafter_button, press("Use it"))
    page.drafter.setText("test/misspelt")
    use(teacher, page.drafter_button, press("Use it"))
    assert "cannot be the drafter" in teacher.told and "Your drafter\ntest/guest" in texts(page)
    teacher.start_again()
    teacher.paste()
    teacher.generate()
    assert teacher.given("engine") == {"device": "cpu", "drafter": "test/guest"}
    assert teacher.window.models.in_use.text() == "In use: the test bench"
