"""The headings under which a book in Spanish, French, German, Portuguese or Italian teaches nothing.

Each is given as the English heading that `teaching` knows.
"""

_IN_OTHER_LANGUAGES = {
    "contents": "índice general, índice de contenidos, tabla de contenidos, sumario, table des matières, sommaire, "
    "inhaltsverzeichnis, sumário, sommario",
    "objectives": "objetivos, objetivos de aprendizaje, objectifs, objectifs pédagogiques, lernziele, "
    "objetivos de aprendizagem, obiettivi, obiettivi di apprendimento",
    "bibliography": "bibliografía, bibliographie, bibliografia, literaturverzeichnis, quellenverzeichnis, "
    "referencias bibliográficas, références bibliographiques, referências bibliográficas, einzelnachweise",
    "see also": "véase también, enlaces externos, voir aussi, liens externes, siehe auch, weblinks, ver também, "
    "ligações externas, voci correlate, collegamenti esterni",
    "preface": "prefacio, agradecimientos, préface, avant-propos, remerciements, vorwort, danksagung, "
    "impressum, bildnachweis, prefácio, agradecimentos, prefazione, ringraziamenti",
    "exercises": "ejercicios, autoevaluación, preguntas de repaso, cuestionario, exercices, übungen, übungsaufgaben, "
    "hausaufgaben, arbeitsaufträge, exercícios, questionário, esercizi",
    "questions": "preguntas, fragen, perguntas, questões, domande",
    "activities": "actividades, problemas, activités, aufgaben, atividades, attività",
    "index": "índice, índice alfabético, stichwortverzeichnis, índice remissivo, indice, indice analitico",
    "references": "referencias, références, notes et références, referências, riferimenti",
    "sources": "fuentes, notas, quellen, literatur, anmerkungen, fontes, fonti",
    "answers": "respuestas, solucionario, réponses, corrigé, corrigés, antworten, respostas, gabarito, risposte",
}
_IN_ENGLISH = {other: english for english, others in _IN_OTHER_LANGUAGES.items() for other in others.split(", ")}


def in_english(label: str) -> str:
    """The English for a heading in lower case, if it is one of these, or else the heading."""
    return _IN_ENGLISH.get(label, label)
