import json

import pytest
from chat_server import completion
from hypothesis import given
from hypothesis import strategies as st

from glossator.glossing import Glossed, dictionary_of, glossed_words
from glossator.indexes.pack import Pack
from glossator.indexes.records import Side
from glossator.indexes.spelling import Spelling

MODEL = ("--model", "openai:gpt-4o-mini")
TEXT = "Ng'ombe hula majani kila siku."


def gloss_every_word(body):
    text = body["messages"][0]["content"].split("\nSwahili: ")[1].split("\n")[0]
    return "dictionary: " + " ".join(f"{word} (thing)" for word in text.split())


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        ("Ng'ombe (cow) hula (eats)", [("Ng'ombe", "cow"), ("hula", "eats")]),
        (f"English: A cow (hula).\nSwahili: {TEXT} (x)\n**Dictionary**: siku. (day)", [("siku", "day")]),
        (
            "dictionary:\n- kila siku (every day),\n- majani(grass (plural))",
            [("kila siku", "every day"), ("majani", "grass (plural)")],
        ),
        ("dictionary: cow (ng'ombe) paka (cat) hula ( ) (so) ng’ombe (cow)", [("ng’ombe", "cow")]),
        ("dictionary: hula (=1+1) siku (@day\tlight)", [("hula", "1+1"), ("siku", "day light")]),
        ("I cannot do that.", []),
    ],
)
def test_only_the_sentences_own_words_are_taken(reply, words):
    assert list(glossed_words(reply, TEXT, Spelling())) == words


@given(st.lists(st.sampled_from(["(", ")", " ", "\n", "hula", "x", "=", "dictionary:"])).map("".join))
def test_no_reply_gives_a_word_that_is_not_there(reply):
    assert all(word == "hula" and meaning[0] not in "= " for word, meaning in glossed_words(reply, TEXT, Spelling()))


def test_meanings_are_ranked_by_how_often_they_were_given():
    words = [("Kaa", "Crab"), ("kaa", "sit"), ("KAA", "Sit"), ("Juma", "Juma"), ("kaa", "coal"), ("kaa", "stay")]
    assert dictionary_of([Glossed(None, words)]) == {"Juma": ["Juma"], "kaa": ["sit", "Crab", "coal"]}


def test_entries_come_back_as_model_made_and_rank_below_a_persons(glossator, example, server):
    server.respond = gloss_every_word
    ran = glossator("gloss", example, *MODEL, "-i", example / "test.tsv", "-o", example / "glossed.tsv")
    assert ran.status == 0
    with (example / "glossator.toml").open("a", encoding="utf-8") as settings:
        settings.write("\n" + ran.out.partition("\n")[2])
    pack = Pack.open(example)
    assert all(entry.model_made == (entry.origin.file == "glossed.tsv") for entry in pack.contents().entries)
    (report,) = pack.lookup.words("barua", Side.LANGUAGE)
    assert [(f.entry.senses[0].gloss, f.entry.model_made) for f in report.entries] == [
        ("letter", False),
        ("thing", True),
    ]


def test_only_sentences_with_a_new_word_are_paid_for(glossator, example, server, tmp_path):
    def requests(*options):
        return int(glossator("gloss", example, *MODEL, "-o", tmp_path / "x.tsv", "--dry-run", *options).out.split()[2])

    assert requests("--limit", 3) == 3 < requests() < requests("--all") == len(Pack.open(example).corpus)
    assert not server.requests and not (tmp_path / "x.tsv").exists()


def test_by_batch_files_what_is_missing_is_counted(glossator, example, server, tmp_path):
    options = [example, *MODEL, "-o", tmp_path / "x.tsv", "--limit", 3]
    assert glossator("gloss", *options, "--export-batch", tmp_path / "in.jsonl").status == 0
    asked = [json.loads(line) for line in (tmp_path / "in.jsonl").read_text(encoding="utf-8").splitlines()]
    replies = [gloss_every_word(asked[0]["body"]), "No."]
    lines = (
        json.dumps({"custom_id": request["custom_id"], "response": {"body": completion(request["body"], reply)}})
        for request, reply in zip(asked, replies, strict=False)
    )
    (tmp_path / "out.jsonl").write_text("\n".join(lines), encoding="utf-8")
    ran = glossator("gloss", *options, "--import-batch", tmp_path / "out.jsonl")
    assert ran.status == 1 and "glossed none of its words" in ran.err and "no reply for it yet" in ran.err
    assert "\tthing\tmodel" in (tmp_path / "x.tsv").read_text(encoding="utf-8") and not server.requests


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-o", "new.tsv"], "needs a chat model"),
        (["-o", "dictionary.tsv", *MODEL], "never replaced"),
        (["-o", "test.tsv", "-i", "test.tsv", *MODEL], "never replaced"),
        (["-o", "new.xlsx", *MODEL], "ends in .tsv"),
        (["-o", "new.tsv", "--limit", "0", *MODEL], "at least 1"),
    ],
)
def test_bad_input_is_refused_before_anything_is_sent(glossator, example, server, monkeypatch, options, message):
    monkeypatch.chdir(example)
    ran = glossator("gloss", ".", *options)
    assert ran.status == 2 and message in ran.err and not server.requests
