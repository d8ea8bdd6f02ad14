from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossator.chat import Turn
from glossator.chat.intent import REMINDER, Intent, understand
from glossator.indexes.creation import create_pack
from glossator.indexes.pack import Pack
from glossator.indexes.records import Side
from glossator.indexes.sources import Source
from glossator.translation import Translation


def after(source, text, to):
    return Turn("translation", text, to, (Translation(1, source, text, "translated"),))


INTO_SWAHILI = after("The child is reading a book.", "Mtoto anasoma kitabu.", "Swahili")
INTO_ENGLISH = after("Mtoto anasoma kitabu.", "The child is reading a book.", "English")


@pytest.fixture(scope="module")
def pack(built_example):
    return Pack.open(built_example)


TEXTS = """\
Watoto wanacheza.
Mwalimu anaenda wapi?
Kwa nini watoto wanalia?
Where is the teacher going?
Why is the dog barking?
What is your name?
How many goats do you have?
Do you speak Swahili?
I am learning Swahili.
Where is Juma?
What did he say?
What do you mean?
Make it quickly.
Make the bed.
Use the knife.
Use salt instead of sugar.
No, I do not like meat.
No one is reading.
No, it is raining.
It's a book.
Hapana, sipendi nyama.
We say goodbye at the door.
It should be warm tomorrow.
In the morning.
Thank you.
Yes.
Show me your house.
Tell me a story.
When the rain stops we will go.
He keeps his word.
The verb comes second."""

QUESTIONS = """\
Why this word order?
why that suffix
why?
Explain.
Are you sure?
Why anasoma?
Why did you use that?
What does hawakusoma mean?
what does blorfle mean
What does -ni do?
What is the word for dog?
How are questions formed?
How do I say that someone did not come?
Does Swahili have articles?
Is there a future tense?
What is the difference between ni and si?
Is kitabu in class 7?
Explain the noun classes
How does possession work?
Why did you say 'book'?
What does this sentence mean?
Give me examples of negation"""

REVISIONS = """\
make it plural
Make it more formal, please.
now in the past tense
Put it in the future.
can you make it a question?
shorter
Can you make that more natural?
try again
use barua instead
Use barua instead of kitabu.
no, make it negative
no, it should be vitabu
How would you say it in the plural?"""


@pytest.mark.parametrize("message", TEXTS.splitlines())
def test_everyday_sentences_and_questions_are_translated(pack, message):
    for latest in (None, INTO_SWAHILI, INTO_ENGLISH):
        assert replace(understand(message, pack, latest), hint="") == Intent("translate", message)


@pytest.mark.parametrize("message", QUESTIONS.splitlines())
def test_questions_about_the_language_are_asked(pack, message):
    assert replace(understand(message, pack, INTO_SWAHILI), hint="") == Intent("ask", message)


@pytest.mark.parametrize("message", REVISIONS.splitlines())
def test_changes_are_revisions_once_there_is_a_translation(pack, message):
    assert understand(message, pack, INTO_SWAHILI) == Intent("revise", message)
    assert understand(message, pack, None).command != "revise"


@pytest.mark.parametrize(
    ("latest", "message", "expected"),
    [
        (INTO_SWAHILI, "no, we say it this way: Mwana asoma.", Intent("edit", "Mwana asoma.")),
        (INTO_SWAHILI, "No, Mtoto husoma kitabu.", Intent("edit", "Mtoto husoma kitabu.")),
        (INTO_SWAHILI, "we'd say Watoto wanasoma", Intent("edit", "Watoto wanasoma")),
        (INTO_SWAHILI, "No, it's Mtoto asoma kitabu", Intent("edit", "Mtoto asoma kitabu")),
        (INTO_ENGLISH, "It should be “A kid reads.”", Intent("edit", "A kid reads.")),
        (INTO_ENGLISH, "no, the child reads a book", Intent("edit", "the child reads a book")),
        (None, "Translate: Why this word order?", Intent("translate", "Why this word order?")),
        (None, "translate into English: Mama", Intent("translate", "Mama", "English")),
        (None, "Please translate the dog is big into Swahili.", Intent("translate", "the dog is big", "Swahili")),
        (None, 'How do you say "good morning" in Swahili?', Intent("translate", "good morning", "Swahili")),
        (None, "now the next one: Ninasoma.", Intent("translate", "Ninasoma.")),
        (None, "correct this: Ninasoma. = I reading.", Intent("correct", "Ninasoma. = I reading.")),
        (INTO_SWAHILI, "/Translate  make it plural", Intent("translate", "make it plural")),
        (None, "/ask Where is Juma?", Intent("ask", "Where is Juma?")),
    ],
)
def test_the_text_is_taken_out_of_its_frame(pack, latest, message, expected):
    assert understand(message, pack, latest) == expected


def test_a_guess_names_its_override(pack):
    assert "/ask" in understand("Where is the teacher going?", pack, None).hint
    assert "/translate" in understand("Does Swahili have articles?", pack, None).hint


def test_agreeing_is_not_approving(pack):
    offered = replace(INTO_SWAHILI, kind="edit")
    assert {understand(m, pack, offered).command for m in ("yes", "OK", "approve it", "Save it.")} == {REMINDER}


WORDS = ["no,", "we say", ":", "approve it", "yes", "/approve", "add", "=", "make it", "why", "?", "kitabu", "\n"]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), min_size=1, max_size=9).map(" ".join))
def test_no_plain_message_teaches(pack, message):
    if not message.startswith("/"):
        command = understand(message, pack, INTO_SWAHILI).command
        assert command in ("translate", "ask", "revise", "edit", "correct", REMINDER)


def test_real_sentences_are_texts_and_spanish_is_understood(data, tmp_path):
    folder = data / "raramuri"
    for side in ("tar", "es"):
        lines = (folder / f"train.{side}").read_text(encoding="utf-8").split("\n")[:1000]
        (tmp_path / f"train.{side}").write_text("\n".join(lines), encoding="utf-8")
    source = Source(tmp_path / "train.tar", "sentences", tmp_path / "train.es")
    create_pack(tmp_path / "pack", "Rarámuri", "Spanish", [source])
    pack = Pack.open(tmp_path / "pack")
    latest = after("uno", "bilé", "Rarámuri")
    texts = [s.on(side) for s in pack.read_sentences(folder / "dev.tar", folder / "dev.es") for side in Side]
    assert sum(understand(text, pack, latest).command != "translate" for text in texts) <= len(texts) / 200
    remarks = ["¿Por qué ese sufijo?", "ponlo en plural", "no, se dice así: okuá", "¿Dónde está tu casa?"]
    assert [understand(remark, pack, latest).command for remark in remarks] == ["ask", "revise", "edit", "translate"]
