"""An infobox in, a biography out that says nothing the infobox does not."""

from quizwright.biography.infobox import Infobox
from quizwright.biography.read.reading import SUFFIXES, parse_infoboxes, read_infoboxes
from quizwright.biography.write.edited import check_against_fields
from quizwright.biography.write.writer import write_biography

__all__ = ["SUFFIXES", "Infobox", "check_against_fields", "parse_infoboxes", "read_infoboxes", "write_biography"]
