"""What a field means, whichever of its many names an infobox or a teacher gives it."""

import re
from functools import lru_cache

# Each role's other names, in lower case and without spaces, digits or punctuation. A final "s" is optional.
_NAMES = {
    "name": "person playername personname displayname studentname pupilname",
    "known_name": "commonname betterknownas bestknownas stagename regnalname papalname",
    "known_as": "",
    "first_name": "givenname forename first",
    "last_name": "surname familyname last",
    "full_name": "realname",
    "birth_name": "nameatbirth bornas",
    "article_title": "pagetitle",
    "kind": "infoboxtype",
    "gender": "sex pronoun",
    "nationality": "",
    "citizenship": "",
    "occupation": "profession job jobtitle career role",
    "alias": "othername nickname alsoknownas aka aliases pseudonym penname ringname",
    "birth_date": "born birth dateofbirth dob birthday birthyear yearofbirth yearborn dateborn bornon bornin borndate",
    "birth_place": "placeofbirth bornplace placeborn cityofbirth birthcity birthlocation",
    "birth_country": "countryofbirth",
    "life": "lived lifespan lifetime bornanddied borndied lifedate date",
    "alive": "living isalive stillalive",
    "dead": "deceased isdead",
    "disappeared": "disappeareddate disappearance missingsince wentmissing",
    "disappeared_place": "",
    "disappeared_status": "declareddead",
    "origin": "hometown from",
    "parents": "",
    "father": "",
    "mother": "",
    "house": "dynasty royalhouse noblefamily",
    "education": "almamater school highschool college university educatedat studiedat training schooling",
    "degree": "qualification",
    "advisor": "doctoraladvisor academicadvisor doctoraladviser supervisor",
    "thesis": "thesistitle",
    "thesis_year": "",
    "office": "title succession positionheld post officeheld jrsr",
    "order": "",
    "term": "inoffice termofoffice tenure yearsinoffice",
    "reign": "reigned",
    "term_start": "assumedoffice tookoffice reignstart papacybegan",
    "term_end": "leftoffice reignend papacyended",
    "coronation": "crowned",
    "predecessor": "precededby preceded",
    "successor": "succeededby succeeded",
    "superior": "president primeminister monarch",
    "state": "",
    "district": "",
    "constituency": "constituencymp riding",
    "state_house": "",
    "state_senate": "",
    "ambassador_from": "",
    "party": "politicalparty parties",
    "other_party": "otherpoliticalaffiliation otherparties",
    "branch": "branchservice servicebranch militarybranch",
    "service_years": "yearsofservice",
    "rank": "militaryrank",
    "commands": "commandsheld",
    "battles": "battleswar war conflict",
    "sport": "",
    "position": "playingposition ruposition playerposition careerposition",
    "event": "discipline",
    "country": "countrysport",
    "current_team": "currentclub",
    "teams": "club pastteam formerteam playedfor playerteam playingteam proteam ruproclub",
    "team_years": "year playeryear playingyear proyear ruclubyear",
    "national_team": "runationalteam",
    "national_years": "runationalyear",
    "national_caps": "runationalcap",
    "national_goals": "",
    "managed": "managerclub coachteam teamsmanaged teamscoached",
    "managed_years": "manageryear coachyear",
    "turned_pro": "yearpro turnedprofessional",
    "debut_team": "",
    "debut_year": "careerstart",
    "final_year": "careerend",
    "retired": "",
    "draft_year": "draftedyear",
    "draft_team": "draftedby",
    "ranking": "highestsinglesranking highestranking",
    "australian_open": "australianopenresult",
    "french_open": "frenchopenresult",
    "wimbledon": "wimbledonresult",
    "us_open": "usopenresult",
    "fields": "fieldofstudy fieldofwork researchfield",
    "workplaces": "workinstitution institution employer organization organisation workedat",
    "interests": "maininterest",
    "movement": "schooltradition literarymovement schoolortradition artmovement",
    "genre": "",
    "instrument": "",
    "bands": "memberof pastmemberof currentmemberof formerlyof",
    "associates": "associatedact",
    "label": "recordlabel",
    "active": "yearsactive activeyear period",
    "missions": "",
    "later_work": "otherwork",
    "known_for": "famousfor notablefor bestknownfor rememberedfor",
    "achievements": "accomplishment keyachievement majorachievement contribution",
    "works": "notablework majorwork famouswork book publication notablecredit",
    "ideas": "notableidea",
    "influences": "influencedby",
    "influenced": "",
    "students": "notablestudent doctoralstudent",
    "awards": "prize honour honor notableaward awardsandhonour awardsandhonor militaryaward civilianaward",
    "highlights": "careerhighlight careerhighlightsandaward",
    "medals": "medaltemplate medalrecord",
    "spouse": "maritalstatus wife wives husband marriedto married consort",
    "partner": "domesticpartner",
    "children": "child issue kid numberofchildren",
    "relatives": "relation family",
    "residence": "reside livesin livedin",
    "religion": "",
    "death_date": "died death dateofdeath dod deathyear yearofdeath yeardied datedied diedon diedin dieddate",
    "death_place": "placeofdeath diedplace placedied deathlocation",
    "death_cause": "causeofdeath",
    "burial": "restingplace burialplace placeofburial buried",
    # Named in a notice, since a short life has no room for them.
    "detail": "height weight heightft heightin heightm heightcm weightlb weightkg number clubnumber cap goal play bat "
    "throw shoot batting bowling coach youthclub youthyear youthteam statlabel statvalue vicepresident deputy "
    "allegiance unit era region language ethnicity honorificprefix honorificsuffix nativename id "
    "appointer appointedby nominator nominatedby alongside heirapparent careerrecord "
    "careertitle networth note remark comment source email emailaddress phone",
}
_LAYOUT = re.compile(
    r"(image|img|photo|picture|portrait|logo|signature|caption|footnote|module|embed|bgcolo|headercolo).*"
    r"|.*(update|updated|url|website|coordinates|caption|size|expand|link|lang)"
    r"|alt|landscape|width|upright|header|moretext|cortype|background|colou?r|placeofburiallabel|homepage|misc"
)
# A template's "background" chooses a colour, but a teacher's "Background" is a fact.
_ONLY_LIKE_LAYOUT = re.compile(r"(?i:shoe|class|background\s)|Background$")
_ROLES = {
    name.removesuffix("s"): role for role, names in _NAMES.items() for name in [role.replace("_", ""), *names.split()]
}
NAME_ROLES = ("name", "first_name", "last_name", "full_name", "article_title", "birth_name", "known_name", "known_as")
PLACE_ROLES = ("birth_place", "death_place", "burial", "origin")


@lru_cache(maxsize=4096)
def role_of(field: str) -> str:
    """The field's role, "layout" for a picture or the like, or "" for a field of the teacher's own."""
    for label in (field, re.sub(r"\(.*\)", "", field)):
        key = re.sub(r"[\W\d_]", "", label.casefold())
        if role := _ROLES.get(key.removesuffix("s")):
            return role
    return "layout" if _LAYOUT.fullmatch(key) and not _ONLY_LIKE_LAYOUT.match(field) else ""


def in_words(field: str) -> str:
    """A name such as `favourite_subject` or `favouriteSubject`, with spaces."""
    return re.sub(r"_|(?<=[a-z]{2})(?=[A-Z][a-z])", " ", field)


def number_of(field: str) -> int:
    """The 2 of `term_start2`, or 0."""
    digits = re.search(r"\d{1,3}", field)
    return int(digits[0]) if digits else 0
