import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossator.asking.checks import prompt_was_cut, text_cause
from glossator.asking.cleaning import Cleaner
from glossator.asking.pooled import split_pooled
from glossator.asking.reply import Reply
from glossator.prompts.request import Evidence, label
from glossator.translation import Usage

INTO_ENGLISH = Cleaner("Swahili", "English", apostrophe_is_letter=False)


@pytest.mark.parametrize(
    "reply",
    [
        "He came.",
        '"He came."',
        "“He came.”",
        "**He came.**",
        "```text\nHe came.\n```",
        "```He came.```",
        "Sure! Here is the translation:\n\nHe came.",
        "Sure, here's the English translation of the sentence: He came.",
        "Here it is in English:\nHe came.",
        "Certainly!\nHe came.",
        "English translation: He came.",
        "**English:** He came.",
        "Translation (English):\n> He came.",
        'The translation is: "He came."',
        'The sentence "Alikuja." translates to "He came."',
        "Final translation: He came.",
        "Swahili: Alikuja.\nEnglish: He came.",
        "Alikuja.\nHe came.",
        "= He came.",
        "[s1] He came.",
        "<think>Translation: maybe\n```x```</think>\nHe came.",
        "It is past tense.</think>He came.",
        "He came.\n\nNote: *a-* is the subject.",
        "He came.\n(Note: this is a guess.)",
        "He came. (Note: this is a guess.)",
        "a- is 'he' and -li- is past.\n\nTranslation: He came.",
        "Based on the notes, the sentence means:\n\nHe came.",
        "<translation>He came.</translation>",
        '{"translation": "He came."}',
        "[THINK]Past tense.[/THINK]He came.</s>",
        "<|channel|>analysis<|message|>Past.<|end|><|channel|>final<|message|>He came.<|return|>",
        "Alikuja. → He came.",
        '"Alikuja" means "He came."',
        "- He came.",
        "Draft: He came.",
        "**Draft:** He come.\n\n**Correction:** He came.",
        "He came. (lit. he did come)",
        "So the most natural translation would be: He came.",
        "He came.\nCorrection: changed the tense.",
        "He came.\n\nBreakdown:\n```\na-li-kuja\n```",
    ],
)
def test_wrapping_is_taken_off(reply):
    assert INTO_ENGLISH.translation(reply, "Alikuja.") == "He came."


@pytest.mark.parametrize(
    ("source", "reply"),
    [
        ('"Njoo!"', '"Come!"'),
        ("«Njoo!»", "“Come!”"),
        ("Njoo, alisema, sasa.", '"Come," he said, "now."'),
        ("Alisema: njoo.", 'He said: "Come."'),
        ("Jibu: ndiyo.", "Answer: yes."),
        ("Tafsiri: ngumu.", "Translation: hard."),
        ("Sawa.", "Okay."),
        ("Hii ndiyo nyumba:", "Here is the house:"),
        ("Alisema hivi.", "He said this:"),
        ("1. Njoo.", "1. Come."),
        ("= mbili", "= two"),
        ("Kumbuka: njoo.", "Note: come."),
        ("— Njoo!", '"Come!"'),
        ("- Njoo!", "- Come!"),
        ("Andika <think> hapa.", "Write <think> here."),
        ("Andika ```ls``` hapa.", "Write ```ls``` here."),
        ("Hii hapa tafsiri yako: njoo.", "Here is your translation: come."),
    ],
)
def test_what_belongs_to_the_sentence_is_kept(source, reply):
    assert INTO_ENGLISH.translation(reply, source) == reply


def test_a_gap_does_not_end_a_translation_that_has_sentences_to_come():
    assert INTO_ENGLISH.translation("He came.\n\nHe ate.\n\nThat is all.", "Alikuja. Alikula.") == "He came. He ate."


def test_apostrophes_are_letters_in_the_language():
    assert Cleaner("English", "Gitksan", apostrophe_is_letter=True).translation("'wa esz'", "Go.") == "'wa esz'"


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("I'm sorry, but I can’t translate Swahili.", "refused"),
        ("I cannot assist with that request.", "refused"),
        ("Sorry, I can't help with that.", "refused"),
        ("I don't have enough information to translate this.", "refused"),
        ("Lo siento, no puedo traducir esto.", "refused"),
        ("As an AI, I do not speak it.", "refused"),
        ("There is not enough context to translate it.", "refused"),
        ("Sorry, I can't do that.", "refused"),
        ("[untranslatable]", "a remark"),
        ("<think>Let me see", "empty"),
        ("Here is the translation:", "empty"),
        ("...", "empty"),
        ("he came and " * 12, "loop"),
        ("a" + "ka" * 40, "loop"),
        ("I'm sorry, I can't come today.", ""),
        ("I do not recognize this language.", "refused"),
        ("I cannot help you.", ""),
        ("I can't help with the harvest.", ""),
        ("The clinic cannot assist you.", ""),
        ("I am not familiar with that village.", ""),
        ("No, no, no, no!", ""),
    ],
)
def test_what_is_not_a_translation_is_named(reply, cause):
    found = text_cause(INTO_ENGLISH.translation(reply, "Samahani, siji leo."), "Samahani, siji leo.")
    assert cause in found
    assert bool(cause) == bool(found)


@pytest.mark.parametrize(
    ("sent", "read", "cut"),
    [(5000, 4096, True), (3000, 900, True), (3000, 2300, False), (3000, 4500, False), (3000, 0, False)],
)
def test_a_cut_prompt_is_told_from_another_tokenizer(sent, read, cut):
    assert prompt_was_cut(Reply("x", usage=Usage(read, 20)), sent) == cut


def test_a_sentence_may_really_say_that_it_cannot_be_translated():
    entry = Evidence("entry", "tafsiri", "to translate", word="kutafsiri")
    assert text_cause("I cannot translate it.", "Siwezi kutafsiri.", [entry]) == ""


SOURCES = ["aa aa aa", "bb bb bb", "cc cc cc", "dd dd dd"]


@pytest.mark.parametrize(
    ("reply", "places"),
    [
        ("Here:\n**[s4]** D D D D\n[s2]: B B B B\ns1. A A A A\n- [S3] C C C C", [0, 1, 2, 3]),
        ("s1 A A A A\n(s2) B B B B\ns3: C C C C\ns4\nD D D D", [0, 1, 2, 3]),
        ("[s1] A A A A\n[s3] C C C C\n[s4] D D D D", [0, 2, 3]),
        ("[s1] A A A A B B B B\n[s3] C C C C\n[s4] D D D D", [2, 3]),
        ("[s1] A A A A [s2] B B B B\n[s3] C C C C\n[s4] D D D D", [2, 3]),
        ("[s1] A A A A\n[s2] B B B B\n[s2] X X X X\n[s3] C C C C\n[s4] D D D D", [0, 2, 3]),
        ("[s1] A A A A\n[s2] A A A A\n[s3] C C C C\n[s4] D D D D", [2, 3]),
        ("[s0] A A A A\n[s1] B B B B\n[s2] C C C C\n[s3] D D D D", []),
        ("[s1] A A A A\n[s2] B B\n[s3] B B\n[s4] C C C C\n[s5] D D D D", []),
        ("| [s1] | A A A A |\n**[s2] B B B B**\n`[s3]` C C C C\n[s4] D D D D", [0, 1, 2, 3]),
        ("[s1] A A A A\n[s2] B B B B\n[s3] (see above)\n[s4] D D D D", [0, 1, 3]),
        ("[s1] A A A A\n[s2] B B B B C C C C\n[s3] D D D D", [0]),
        ("1. A A A A\n2. B B B B\n3. C C C C\n4. D D D D", []),
    ],
)
def test_only_lines_that_are_surely_in_place_are_taken(reply, places):
    assert split_pooled(reply, SOURCES, was_cut_off=False) == {place: " ".join("ABCD"[place] * 4) for place in places}


def test_lines_after_a_skipped_one_are_not_taken_when_the_model_counted_on():
    sources = ["aa aa aa", "bb", "cc cc cc cc cc cc", "dd dd dd"]
    assert split_pooled("[s1] A A A A\n[s2] C C C C C C C C\n[s3] D D D D", sources, False).keys() <= {0}


def test_the_last_line_of_a_reply_that_was_cut_off_is_dropped():
    assert split_pooled("[s1] A A A A\n[s2] B", SOURCES, was_cut_off=True) == {0: "A A A A"}


@given(st.lists(st.sampled_from(["2. ", "[s1] ", "s2: ", "3", "- ", ": ", ""]), min_size=2, max_size=12), st.randoms())
def test_sources_that_start_with_numbers_or_ids_confuse_nothing(openings, random):
    sources = [f"{opening}line {place}" for place, opening in enumerate(openings)]
    lines = [f"{label(place)} {source.upper()}" for place, source in enumerate(sources)]
    random.shuffle(lines)
    assert split_pooled("\n".join(lines), sources, False) == dict(enumerate(map(str.upper, sources)))
