"""Before any pattern runs: parts lists that lost their separators, and sets aside what does not suit its field."""

from quizwright.biography.write.facts import Facts
from quizwright.biography.write.vetting.lists import part_lists
from quizwright.biography.write.vetting.misfits import mend_misfits
from quizwright.biography.write.vetting.posts import part_posts
from quizwright.biography.write.vetting.teams import part_teams


def vet(facts: Facts) -> None:
    """Leave only values that their patterns can state truly. No word is added to any."""
    part_teams(facts)
    part_posts(facts)
    part_lists(facts)
    mend_misfits(facts)
