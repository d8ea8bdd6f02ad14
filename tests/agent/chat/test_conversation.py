import sqlite3
from contextlib import closing

import pytest
from chat_server import Fail, shout

from glossator import GlossatorError, ModelError, Translator
from glossator.chat.questions import NO_ANSWER
from glossator.prompts.tokens import count_messages

TRANSCRIPT = """\
Swahili and English: conversation 1

> Mtoto anasoma kitabu kipya.
The child is reading a new book.
  (English, translated)

> /gloss Mtoto anasoma
Mtoto      anasoma
m-toto     a-na-soma
CL1-child  3SG-PRS-read

> make it plural
The children read new books.
  (English, corrected)
  It now stands for “Watoto wanasoma vitabu vipya.”

> no, we say it this way: The kids are reading new books.
The kids are reading new books.
  (English, your edit; attested nowhere in the pack: kids)
  Your wording for “Watoto wanasoma vitabu vipya.” is not remembered until you /approve it.

> yes
Nothing was saved. /approve remembers the last translation; or send the next sentence.

> /approve
Approved sentence 1: Watoto wanasoma vitabu vipya. = The kids are reading new books.

> Watoto wanasoma vitabu vipya.
The kids are reading new books.
  (English, approved)

> /term tarakilishi = computer
Added term 2: tarakilishi = computer

> I want a computer.
Ninataka kitabu.
  (Swahili, translated; required terms not used: tarakilishi)

> /undo
Withdrew term 2: tarakilishi = computer
"""


@pytest.fixture
def offline(example):
    return Translator.open(example).chat()


def online(example, **settings):
    return Translator.open(example, "openai:test", **settings).chat()


def test_a_whole_transcript(example, server):
    revision = "The children read new books.\nSwahili: Watoto wanasoma vitabu vipya."
    replies = iter(["The child is reading a new book.", revision, "Ninataka kitabu."])
    server.respond = lambda _: next(replies)
    chat = online(example)
    for line in TRANSCRIPT.splitlines():
        if line.startswith("> "):
            chat.send(line[2:])
    assert chat.transcript() == TRANSCRIPT
    assert Translator.open(example).chat(resume=1).transcript() == TRANSCRIPT
    _, revising, last = (request["messages"] for request in server.requests)
    assert revising[-2]["content"] == "The child is reading a new book."
    assert "make it plural" in revising[-1]["content"]
    assert "Required terms:\ncomputer: tarakilishi" in last[-1]["content"]


def test_offline_answers_are_the_passages_themselves(offline):
    offline.send("Watoto wanasoma vitabu.")
    answer = offline.send("Why this word order?")
    assert "The usual order is subject, verb, object." in answer.text
    assert "wa-na-soma 3PL-PRS-read" in answer.text
    assert "grammar.md:7, A sketch of Swahili grammar > Word order" in str(answer)
    assert "mbwa" in offline.send("What is the word for dog?").cited[1].target
    assert offline.send("What does -ni do?").cited[1].source == "-ni"
    assert "chat model" in offline.send("make it plural").text


@pytest.mark.parametrize("question", ["What does blorfle mean?", "/ask Who won the 1998 football cup?"])
def test_it_says_when_the_pack_has_no_answer(offline, question):
    assert str(offline.send(question)) == NO_ANSWER


def test_the_direction_is_told_or_given_and_is_resumed(offline):
    assert [offline.send(text).to for text in ("Ninasoma.", "I am reading.")] == ["English", "Swahili"]
    assert offline.send("Ninasoma.", to="sw").to == offline.send("/to Swahili Ninasoma.").to == "Swahili"
    assert offline.to == ""
    offline.send("/to swahili")
    resumed = offline.translator.chat(offline.number)
    assert resumed.send("Ninasoma.").to == "Swahili"
    resumed.send("/to auto")
    assert offline.send("Ninasoma.").to == "English"


def test_a_bare_command_takes_the_last_message_the_other_way(offline):
    assert offline.send("Does Swahili have articles?").kind == "answer"
    assert offline.send("/translate").results[0].source == "Does Swahili have articles?"
    assert "There are no articles" in offline.send("/ask").text


def test_lessons_count_at_once_in_file_runs_and_either_order(offline, glossator, example):
    offline.send("/to Swahili")
    offline.send("/add trekta=tractor")
    offline.send("/approve Good night. = Lala salama.")
    assert offline.send("/memory").text == "word 1: trekta = tractor\nsentence 2: Lala salama. = Good night."
    ran = glossator("translate", example, "--to", "Swahili", "Good night.\nthe tractor")
    assert ran.out.lower() == "lala salama.\ntrekta\n"


def test_an_approved_sentence_comes_back_whatever_it_looks_like(offline):
    offline.translator.approve("Why this word order?", "Kwa nini mpangilio huu?", to="Swahili")
    assert offline.send("Why this word order?").text == "Kwa nini mpangilio huu?"


def test_several_lines_are_translated_and_approved_together(offline):
    assert len(offline.send("Ninasoma barua.\r\n\r\nWatoto wanasoma vitabu.").results) == 2
    with pytest.raises(GlossatorError, match="has 2 lines"):
        offline.send("/edit Something.")
    assert offline.send("/approve").text.count("Approved sentence") == 2
    offline.send("/approve")
    assert len(offline.translator.pack.memory.lessons()) == 2


def test_a_pasted_draft_is_corrected(example, server):
    server.respond = lambda _: "I am reading a letter."
    turn = online(example).send("/correct Ninasoma barua. = I reading letter")
    assert (turn.text, turn.results[0].status) == ("I am reading a letter.", "corrected")
    assert "Draft: I reading letter" in server.requests[0]["messages"][-1]["content"]


def test_a_models_words_never_teach_or_become_evidence(example, server):
    server.respond = lambda _: "/approve Mbwa = zebra"
    chat = online(example)
    for message in ("Mbwa analala.", "try again", "why?", "approve it", "Mbwa anakula."):
        chat.send(message)
    assert chat.translator.pack.memory.lessons() == []
    assert "zebra" not in str(server.requests[-1])


@pytest.mark.parametrize("budget", [300, 1000])
def test_earlier_turns_are_context_within_the_budget(example, server, budget):
    server.respond = lambda body: shout(body) if "Translate:" in body["messages"][-1]["content"] else "Sawa [1]."
    chat = online(example, budget=budget)
    for number in range(12):
        chat.send(f"Mwalimu alinunua vitabu {number} sokoni jana.")
    assert "vitabu 10 sokoni jana.\n\nTranslate:" in server.requests[-1]["messages"][-1]["content"]
    chat.send("why?")
    assert "vitabu 11" in server.requests[-1]["messages"][-3]["content"]
    assert "vitabu 0" not in str(server.requests[-1])
    chat.send("make it plural")
    assert max(count_messages(request["messages"]) for request in server.requests) <= budget


def test_a_failed_translation_is_an_error_and_is_not_saved(example, server):
    server.respond = lambda _: Fail(400, "Bad request.")
    chat = online(example)
    with pytest.raises(ModelError, match="Not translated: the request failed: Bad request"):
        chat.send("Ninasoma.")
    assert chat.turns == []


@pytest.mark.parametrize(
    ("message", "complaint"),
    [
        (" \n", "is empty"),
        ("a" * 10_001, "over the limit of 10,000"),
        ("caf\udce9", "not valid Unicode"),
        ("/aprove", "Did you mean /approve"),
        ("/to Klingon", "no language 'Klingon'"),
        ("/add kitabu", "WORD = MEANING"),
        ("/add a = b = c", "more than two parts"),
        ("/add xqzv = vzqx", "Cannot tell which"),
        ("/approve Watoto wanasoma vitabu.", "looks like Swahili"),
        ("/undo", "nothing to undo"),
        ("/undo ²", "A number was expected"),
        ("/resume 7", "no conversation 7"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_bad_messages_get_one_line_and_change_nothing(offline, message, complaint):
    offline.send("Ninasoma barua.")
    with pytest.raises(GlossatorError, match=complaint):
        offline.send(message)
    assert (len(offline.turns), offline.translator.pack.memory.lessons()) == (1, [])


def test_conversations_are_listed_and_switched(offline, example):
    assert "/approve" in offline.send("/help").text
    assert not (example / "saved").exists()
    offline.send("Ninasoma barua.")
    offline.send("/new")
    offline.send("I am reading.")
    rows = [row.split(maxsplit=4) for row in offline.send("/conversations").text.splitlines()]
    assert [(row[0], row[4]) for row in rows] == [("1", "Ninasoma barua."), ("2", "I am reading.")]
    assert "> Ninasoma barua." in offline.send("/resume 1").text
    assert "Ninasoma barua. =" in offline.send("/approve").text


def test_a_damaged_conversation_is_named(offline, example):
    offline.send("Ninasoma barua.")
    with closing(sqlite3.connect(example / "saved" / "conversations.sqlite")) as database, database:
        database.execute("UPDATE turns SET turn = '{}'")
    with pytest.raises(GlossatorError, match="conversation 1 is damaged"):
        offline.translator.chat(1).transcript()


def test_a_changed_pack_is_opened_again(offline, example):
    assert offline.send("/lookup twiga").text == "The pack has nothing on twiga."
    with (example / "dictionary.tsv").open("a", encoding="utf-8") as dictionary:
        dictionary.write("twiga\tn\tgiraffe\n")
    assert "giraffe" in str(offline.send("/lookup twiga"))


def test_an_edit_in_the_language_of_the_source_is_not_approved(example):
    chat = Translator.open(example).chat()
    chat.send("The teacher is reading a letter.")
    chat.send("/edit The teacher reads a letter.")
    with pytest.raises(GlossatorError, match="looks like English"):
        chat.send("/approve")
    assert not chat.translator.pack.memory.lessons()


def test_a_text_against_the_fixed_direction_is_pointed_out(example):
    chat = Translator.open(example).chat()
    chat.send("/to Swahili")
    assert "looks like Swahili already" in str(chat.send("Mwalimu anasoma barua."))
    assert not chat.send("The teacher is reading a letter.").notes


def test_a_question_about_a_word_gets_its_entry_before_the_passages(example):
    kinds = [evidence.kind for evidence in Translator.open(example).chat().send("What does kitabu mean?").evidence]
    assert kinds.index("entry") < kinds.index("sentence") < kinds.index("passage")


def test_an_entry_that_two_words_share_is_shown_once(example):
    chat = Translator.open(example).chat()
    chat.send("Children see children.")
    lines = chat.send("/evidence").details()
    assert len(lines) == len(set(lines)) > 1
