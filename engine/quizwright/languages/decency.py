"""Words that a teacher would not want in a wrong option unless her own text uses them."""

import re

from quizwright.languages.current import is_english

_SEXUAL = (
    r"abortions? anal anus(?:es)? bisexual\w* breasts? brothels? buttocks? castrat\w+ cervix circumcis\w+ clitor\w+ "
    r"condoms? contracepti\w+ copulat\w+ ejaculat\w+ erections? erotic\w* fallopian fetish\w* foreskins? genital\w* "
    r"gonorrh\w+ herpes heterosexual\w* homosexual\w* hymen incest\w* intercourse labia libido lust(?:s|ful)? "
    r"masturbat\w+ menstrua\w+ molest\w+ naked nipples? nudes? nudity orgasm\w* org(?:y|ies) p(?:a?e)dophil\w+ "
    r"penis(?:es)? phall\w+ porn\w* prostate prostitut\w+ pubic rap(?:e[ds]?|ing|ists?) scrot\w+ seduc\w+ semen sex "
    r"sexy sexual\w* sodom\w+ syphilis testes testis testic\w+ urethras? uter(?:us|i|ine) vagina\w* virgins? virginity "
    r"vulvas? wombs? adultery"
)
_VIOLENT = (
    r"assassinat\w+ behead\w+ cannibal\w* crucif\w+ decapitat\w+ disembowel\w* dismember\w* genocid\w+ homicid\w+ "
    r"infanticid\w+ lynch(?:ed|ing|ings) maim\w* massacr\w+ murder\w* mutilat\w+ self-harm\w* slaughter\w* "
    r"stab(?:s|bed|bing)? strangl\w+ suicid\w+ terroris\w+ tortur\w+ manslaughter"
)
_INSULTING = (
    r"arses? ass(?:hole)?s? bastards? bitch\w* bullshit coolies? crap\w* cretins? cripples? cunts? dagos? "
    r"fag(?:got)?s? fuck\w* gooks? gyps(?:y|ies) half-breeds? idiot\w* imbeciles? kikes? lunatics? midgets? moron\w* "
    r"mulatto\w* negro(?:es)? nigg\w+ piss(?:e[sd]|ing)? redskins? retard(?:s|ed)? savages shit\w* sluts? spastics? "
    r"squaws? stupid\w* trann(?:y|ies) wank\w* wetbacks? whor(?:e|es|ing)"
)
_INDECENT = re.compile(rf"\b(?:{'|'.join(f'{_SEXUAL} {_VIOLENT} {_INSULTING}'.split())})\b", re.IGNORECASE)
# Spanish, French, German, Portuguese and Italian. The English list would take "negro" and "retard" for insults.
_ELSEWHERE = (
    r"abort[oi]s? avortements? abtreibung\w* (?:hetero|hétéro|homo|bi)?sexu\w+ (?:etero|omo)?sessual\w+ sex[eo]? sesso "
    r"[ée]roti\w+ genital\w* génita\w+ incest\w+ inzest masturb\w+ orgasm\w+ p[eéä]do(?:ph|f)il\w+ p[eéê]nis pene "
    r"porn\w* prostitu\w+ vagin\w* violador\w* viols? vergewaltig\w+ e?stupr\w+ "
    r"asesin\w+ assassin\w+ mord mörder\w* ermord\w+ meurtr\w+ h?omic[ií]di\w+ g[eé]noc[ií]d\w+ völkermord\w* "
    r"mass?a[ck]r\w+ massaker\w* suic[ií]d\w+ selbstmord\w* suizid\w* terroris\w+ tortur\w+ folter\w* "
    r"idiot\w* imb[eé]cil\w* e?st[uú]pid\w+ cr[eé]tin[oais]* mierda merd[ae]s? schei(?:ß|ss)\w* put[ae]s? putains? "
    r"puttan\w+ huren? arsch\w* cazz\w+ caralho connard\w* salope\w* maric[oó]n\w* schwuchtel\w* neger\w* nègres?"
)
_INDECENT_ELSEWHERE = re.compile(rf"\b(?:{'|'.join(_ELSEWHERE.split())})\b", re.IGNORECASE)


def indecent_words(text: str) -> list[str]:
    """The sexual, violent and insulting words in the text."""
    return (_INDECENT if is_english() else _INDECENT_ELSEWHERE).findall(text)
