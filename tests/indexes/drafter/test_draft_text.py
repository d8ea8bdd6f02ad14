import pytest
from hypothesis import given
from hypothesis import strategies as st

from glossator.indexes.drafter.glosses import plain_glosses
from glossator.indexes.drafter.tokens import detokenise, tokenise
from glossator.indexes.drafter.typography import Habits, finish
from glossator.indexes.spelling import Spelling

SPELLING = Spelling()
ENGLISH = Habits(1000, True, {".": 90, ",": 50, "?": 20, '"': 40})
SPANISH = Habits(1000, True, {".": 90, "?": 20, "¿": 19, "«": 20, "»": 20})
CHINESE = Habits(1000, False, {"。": 90, "，": 50})


@pytest.mark.parametrize(
    ("gloss", "plain"),
    [
        ("to eat; to consume (of food)", ["eat", "consume"]),
        ("be.big", ["big"]),
        ("go.PST / leave", ["go", "leave"]),
        ("to", ["to"]),
        ("1SG.POSS", []),
        ("¿quién?", ["quién"]),
    ],
)
def test_plain_glosses(gloss, plain):
    assert plain_glosses(gloss) == plain


@given(st.text())
def test_tokens_keep_every_visible_character(text):
    assert "".join(detokenise(tokenise(text, SPELLING)).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("source", "target", "text", "finished"),
    [
        (ENGLISH, ENGLISH, "He said , “ no ( twice ) . ” ", 'He said, "no (twice)."'),
        (ENGLISH, ENGLISH, "see a.b@c.org - it is $3.50", "see a.b@c.org - it is $3.50"),
        (ENGLISH, SPANISH, 'Yes. "Who came?"', "Yes. «¿Who came?»"),
        (SPANISH, ENGLISH, "Y tú, ¿vienes?", "Y tú, vienes?"),
        (SPANISH, SPANISH, "Y tú, ¿vienes?", "Y tú, ¿vienes?"),
        (CHINESE, ENGLISH, "go，eat。'then sleep。", "Go, eat. 'Then sleep."),
        (ENGLISH, CHINESE, "走, 3.5.", "走，3.5。"),
    ],
)
def test_a_draft_follows_the_habits_of_its_side(source, target, text, finished):
    tokens = tokenise(text, SPELLING)
    assert finish(tokens, tokens, source, target) == finished
