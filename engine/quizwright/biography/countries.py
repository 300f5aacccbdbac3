"""Countries' names, adjectives and the codes that Wikipedia's flag templates use."""

import re

_TABLE = """
Afghanistan:Afghan:AFG, Albania:Albanian:ALB, Algeria:Algerian:DZA ALG, Argentina:Argentine:ARG, Armenia:Armenian:ARM,
Australia:Australian:AUS, Austria:Austrian:AUT, Azerbaijan:Azerbaijani:AZE, Bangladesh:Bangladeshi:BGD BAN,
Belarus:Belarusian:BLR, Belgium:Belgian:BEL, Bolivia:Bolivian:BOL, Brazil:Brazilian:BRA, Bulgaria:Bulgarian:BGR BUL,
Cameroon:Cameroonian:CMR, Canada:Canadian:CAN, Chile:Chilean:CHL CHI, China:Chinese:CHN PRC, Colombia:Colombian:COL,
Croatia:Croatian:HRV CRO, Cuba:Cuban:CUB, Cyprus:Cypriot:CYP, Czech Republic:Czech:CZE, Denmark:Danish:DNK DEN,
Ecuador:Ecuadorian:ECU, Egypt:Egyptian:EGY, England:English:ENG, Estonia:Estonian:EST, Ethiopia:Ethiopian:ETH,
Finland:Finnish:FIN, France:French:FRA, Germany:German:DEU GER, Ghana:Ghanaian:GHA, Greece:Greek:GRC GRE,
Haiti:Haitian:HTI, Hungary:Hungarian:HUN, Iceland:Icelandic:ISL, India:Indian:IND, Indonesia:Indonesian:IDN INA,
Iran:Iranian:IRN IRI, Iraq:Iraqi:IRQ, Ireland:Irish:IRL, Israel:Israeli:ISR, Italy:Italian:ITA, Jamaica:Jamaican:JAM,
Japan:Japanese:JPN, Jordan:Jordanian:JOR, Kazakhstan:Kazakh:KAZ, Kenya:Kenyan:KEN, Latvia:Latvian:LVA LAT,
Lebanon:Lebanese:LBN, Lithuania:Lithuanian:LTU, Malaysia:Malaysian:MYS MAS, Mexico:Mexican:MEX, Morocco:Moroccan:MAR,
Nepal:Nepali:NPL NEP, Netherlands:Dutch:NLD NED, New Zealand:New Zealand:NZL, Nigeria:Nigerian:NGA NGR,
North Korea:North Korean:PRK, Norway:Norwegian:NOR, Pakistan:Pakistani:PAK, Peru:Peruvian:PER,
Philippines:Filipino:PHL PHI, Poland:Polish:POL, Portugal:Portuguese:PRT POR, Republic of China::ROC,
Romania:Romanian:ROU ROM, Russia:Russian:RUS, Saudi Arabia:Saudi:SAU KSA, Scotland:Scottish:SCO, Senegal:Senegalese:SEN,
Serbia:Serbian:SRB, Singapore:Singaporean:SGP, Slovakia:Slovak:SVK, Slovenia:Slovene:SVN SLO,
South Africa:South African:ZAF RSA, South Korea:South Korean:KOR, Soviet Union:Soviet:URS USSR, Spain:Spanish:ESP,
Sri Lanka:Sri Lankan:LKA SRI, Sudan:Sudanese:SDN, Sweden:Swedish:SWE, Switzerland:Swiss:CHE SUI, Syria:Syrian:SYR,
Taiwan:Taiwanese:TWN, Tanzania:Tanzanian:TZA, Thailand:Thai:THA, Tunisia:Tunisian:TUN, Turkey:Turkish:TUR,
Uganda:Ugandan:UGA, Ukraine:Ukrainian:UKR, United Kingdom:British:GBR UK, United States:American:USA US,
Uruguay:Uruguayan:URY URU, Venezuela:Venezuelan:VEN, Vietnam:Vietnamese:VNM VIE, Wales:Welsh:WAL,
Yugoslavia:Yugoslav:YUG, Zimbabwe:Zimbabwean:ZWE ZIM, Great Britain:British:GB, United States of America:American:
"""
_ROWS = [row.strip().split(":") for row in _TABLE.split(",")]
COUNTRY_OF_CODE = {code: name for name, _, codes in _ROWS for code in codes.split()}
_ADJECTIVE_OF = {key.casefold(): adjective for name, adjective, codes in _ROWS for key in [name, *codes.split()]}
ADJECTIVES = frozenset(adjective.casefold() for _, adjective, _ in _ROWS)
PLACE_WORDS = frozenset(word for name, adjective, _ in _ROWS for word in f"{name} {adjective}".casefold().split())


def nationality_adjective(value: str) -> str:
    """ "French" for "French" or "France". It is "" for a value that cannot stand before a noun."""
    key = value.casefold().replace(".", "").removeprefix("the ")
    if key in _ADJECTIVE_OF:
        return _ADJECTIVE_OF[key]
    if key == "new zealander":
        return "New Zealand"
    last = re.split(r"[ –-]", key)[-1]
    is_adjective = last in ADJECTIVES or re.fullmatch(r"\w+(?:(?<!st)an|ish|ese|ine|i)", last)
    return value if is_adjective and re.fullmatch(r"[^\W\d]+(?:[ –-][^\W\d]+)?", value) else ""
