def cues(payloads, mark="."):
    return "".join(
        f"{i}\n00:00:{i:02}{mark}000 --> 00:00:{i + 1:02}{mark}000\n{payload}\n\n"
        for i, payload in enumerate(payloads, 1)
    )


def test_srt_cues_join_into_sentences_without_tags_or_sounds(read, texts):
    srt = cues(["[Music]", "<i>Moss grows</i> where\nit is damp,", "{\\an8}if pH < 7, since", "1850", "at least."], ",")
    document = read("moss.srt", "\ufeff" + srt.replace("\n", "\r\n"))
    assert texts(document) == ["Moss grows where it is damp, if pH < 7, since 1850 at least."]


def test_each_speakers_turn_is_a_paragraph(read, texts):
    vtt = cues(
        ["<v Teacher>Moss has", "<v Teacher>no roots.\n\nNOTE not spoken", "<v.loud Pupil>Ferns &amp; trees do!"]
    )
    expected = ["Teacher: Moss has no roots.", "Pupil: Ferns & trees do!"]
    assert texts(read("moss.vtt", "WEBVTT\n\n" + vtt)) == expected
    labelled = cues(["Teacher: Moss has", "Teacher: no roots.", "Pupil: Ferns & trees do!"], ",")
    assert texts(read("moss.srt", labelled)) == expected


def test_rolling_captions_are_not_repeated(read):
    rolling = [
        " \nmoss<00:00:01.200><c> grows</c><00:00:01.500><c> on</c>",
        "moss grows on\n ",
        "moss grows on\nwet walls",
    ]
    document = read("auto.vtt", "WEBVTT\n\n" + cues([*rolling, "wet walls\nand roofs"]))
    assert document.text == "moss grows on wet walls and roofs"
    assert "no full stops" in document.notices[0]


def test_a_word_before_a_colon_is_not_a_speaker(read, texts):
    lines = ["Moss has no roots.", "Remember: it needs damp.", "Ferns do too."]
    assert texts(read("moss.srt", cues(lines, ","))) == [" ".join(lines)]
