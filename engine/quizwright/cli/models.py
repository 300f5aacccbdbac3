"""`quizwright models`: installs, lists, repairs, moves and packs the models."""

from argparse import Namespace

from quizwright.cli.console import Console
from quizwright.cli.flags import Commands, add_command
from quizwright.engine import Engine
from quizwright.languages.current import SUPPORTED


def add_commands(commands: Commands) -> None:
    models = commands.add_parser("models", help="Install the models, look after them, or carry them on a USB stick.")
    actions = models.add_subparsers(required=True, metavar="ACTION")
    about = "Download and prepare the models, going on from any earlier attempt."
    add = add_command(actions, "install", about, _install).add_argument
    add("--all-languages", action="store_true", help="with the model for texts that are not in English (0.5 GB)")
    add_command(actions, "status", "Say which models are installed, and where.", _status)
    add_command(actions, "repair", "Check every file, and install again what is damaged.", _repair)
    add = add_command(actions, "move", "Move the models to another folder, and remember it.", _move).add_argument
    add("folder", metavar="FOLDER")
    add = add_command(actions, "pack", "Write the models as one file, to carry on a USB stick.", _pack).add_argument
    add("file", metavar="FILE", help="the file to write, such as quizwright-models.zip")
    add = add_command(actions, "unpack", "Install the models from a pack, with no network.", _unpack).add_argument
    add("file", metavar="FILE", help="a file that `quizwright models pack` wrote")


def _install(arguments: Namespace, console: Console) -> None:
    Engine().install(console.monitor, SUPPORTED if arguments.all_languages else ())
    _say_where(console)


def _repair(arguments: Namespace, console: Console) -> None:
    Engine().repair_models(console.monitor)
    _say_where(console)


def _move(arguments: Namespace, console: Console) -> None:
    Engine().move_models(arguments.folder, console.monitor)
    _say_where(console)


def _pack(arguments: Namespace, console: Console) -> None:
    Engine().pack_models(arguments.file, console.monitor)
    console.clear()
    print(f"Wrote {arguments.file}. On the other computer, install from it with `quizwright models unpack`.")


def _unpack(arguments: Namespace, console: Console) -> None:
    Engine().unpack_models(arguments.file, console.monitor)
    _say_where(console)


def _say_where(console: Console) -> None:
    engine = Engine()
    console.clear()
    print(f"The models {'are' if engine.is_installed() else 'will be'} installed in {engine.model_folder}.")


def _status(arguments: Namespace, console: Console) -> None:
    engine = Engine()
    print(f"Folder: {engine.model_folder}")
    for model in engine.installed_models():
        state = "installed" if model.installed else "incomplete" if model.size_bytes else "not installed"
        print(f"{model.role:20} {model.name:60} {state:14} {model.size_bytes / 1e6:6,.0f} MB")
    if not engine.is_installed():
        print(f"Run `quizwright models install`: {engine.missing_download_bytes() / 1e9:.1f} GB is left to download.")
